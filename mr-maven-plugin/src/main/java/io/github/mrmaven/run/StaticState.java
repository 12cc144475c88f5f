package io.github.mrmaven.run;

import io.github.mrmaven.files.FileTree;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Tells whether a project's tasks can share one JVM at the same time. A static Text in a mapper is harmless on a
 * cluster, where each task has a JVM, but two local tasks would overwrite each other's.
 */
final class StaticState {
    private static final Pattern IMMUTABLE = Pattern.compile(
            ".|Ljava/(?:lang/String|math/Big\\w+|util/regex/Pattern|nio/charset/Charset|time/[\\w/]+);|L[\\w/]+/Log(?:ger)?;");

    private StaticState() {}

    static boolean isAbsentFrom(Path jarOrFolder) throws IOException {
        if (!Files.isRegularFile(jarOrFolder)) {
            return isAbsentBelow(jarOrFolder);
        }
        try (java.nio.file.FileSystem jar = FileSystems.newFileSystem(jarOrFolder)) {
            return isAbsentBelow(jar.getPath("/"));
        }
    }

    private static boolean isAbsentBelow(Path classes) throws IOException {
        for (Path file : FileTree.files(classes, FileTree::isNotLitter)) {
            ClassNode type = new ClassNode();
            if (file.toString().endsWith(".class")) {
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_CODE);
            }
            // The fields of an enum's constants are shared like static ones.
            boolean isEnum = (type.access & Opcodes.ACC_ENUM) != 0;
            if (type.fields.stream()
                    .anyMatch(field -> (isEnum || (field.access & Opcodes.ACC_STATIC) != 0) && !isConstant(field))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isConstant(FieldNode field) {
        return (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) != 0
                || ((field.access & Opcodes.ACC_FINAL) != 0
                        && IMMUTABLE.matcher(field.desc).matches());
    }
}
