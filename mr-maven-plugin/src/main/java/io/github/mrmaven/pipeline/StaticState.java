package io.github.mrmaven.pipeline;

import io.github.mrmaven.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Tells whether a project's tasks can share one JVM at the same time. A static Text in a mapper is harmless on a
 * cluster, where each task has a JVM, but two local tasks would overwrite each other's.
 */
final class StaticState {
    private static final Pattern IMMUTABLE = Pattern.compile(
            ".|Ljava/(?:lang/String|math/Big\\w+|util/regex/Pattern|nio/charset/Charset|time/[\\w/]+);|L[\\w/]+/Log(?:ger)?;");

    private StaticState() {}

    static boolean isAbsentFrom(Path classes) throws IOException {
        AtomicBoolean absent = new AtomicBoolean(true);
        ClassVisitor fields = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable FieldVisitor visitField(
                    int access, String name, String type, String signature, Object value) {
                boolean constant = (access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) != 0
                        || ((access & Opcodes.ACC_FINAL) != 0
                                && IMMUTABLE.matcher(type).matches());
                absent.compareAndSet(true, (access & Opcodes.ACC_STATIC) == 0 || constant);
                return null;
            }
        };
        for (Path file : FileTree.files(classes, FileTree::isNotLitter)) {
            if (file.toString().endsWith(".class")) {
                new ClassReader(Files.readAllBytes(file)).accept(fields, ClassReader.SKIP_CODE);
            }
        }
        return absent.get();
    }
}
