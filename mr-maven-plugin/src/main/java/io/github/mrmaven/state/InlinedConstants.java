package io.github.mrmaven.state;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** The compiler copies a constant into the classes that use it, and not every compiler plugin then compiles those again. */
public final class InlinedConstants {
    private static final int CLASS_TAG = 7;

    private InlinedConstants() {}

    /** About a class in the {@code outputs}, which this build has compiled, that is older than a constant it may use. */
    public static Optional<String> warning(Workspace workspace, List<Path> outputs, List<Path> libraries)
            throws IOException {
        List<Path> classes = classFiles(outputs);
        Digest times = new Digest();
        Stream.of(classes, classFiles(libraries), libraries)
                .flatMap(List::stream)
                .forEach(file -> times.add(file + " " + file.toFile().lastModified()));
        Optional<Records.Constants> earlier = Records.read(workspace.engine(), Records.Constants.class);
        if (earlier.isPresent() && earlier.get().times().equals(times.hex())) {
            return Optional.empty();
        }
        Map<String, Map<String, String>> values = new HashMap<>();
        try (URLClassLoader classpath =
                open(Stream.concat(outputs.stream(), libraries.stream()).toList())) {
            for (Path file : classes) {
                for (String owner : usedBy(file)) {
                    Map<String, String> now = values.computeIfAbsent(
                            owner, unknown -> Uncheck.apply(InlinedConstants::constants, classpath, owner));
                    Optional<String> changed = earlier.filter(
                                    then -> file.toFile().lastModified() <= then.compiled())
                            .flatMap(then -> changed(then.values().getOrDefault(owner, Map.of()), now));
                    if (changed.isPresent()) {
                        return Optional.of(workspace.show(file) + " was compiled before " + owner.replace('/', '.')
                                + "." + changed.get() + " changed, and may hold its old value. Run: mvn clean");
                    }
                }
            }
        }
        values.values().removeIf(Map::isEmpty);
        Records.write(workspace.engine(), new Records.Constants(times.hex(), FileTree.newest(classes), values));
        return Optional.empty();
    }

    private static Optional<String> changed(Map<String, String> then, Map<String, String> now) {
        return now.keySet().stream()
                .filter(name -> then.containsKey(name) && !then.get(name).equals(now.get(name)))
                .findFirst();
    }

    private static List<Path> classFiles(List<Path> folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            files.addAll(FileTree.files(folder, FileTree::isNotLitter));
        }
        files.removeIf(file -> !file.toString().endsWith(".class"));
        return files;
    }

    private static URLClassLoader open(List<Path> classpath) {
        return new URLClassLoader(
                classpath.stream()
                        .map(entry -> Uncheck.get(entry.toUri()::toURL))
                        .toArray(URL[]::new),
                null);
    }

    /** Since Java 9 these include the owner of each constant that was copied. */
    private static Set<String> usedBy(Path classFile) throws IOException {
        Set<String> names = new TreeSet<>();
        read(Files.readAllBytes(classFile)).ifPresent(reader -> {
            char[] buffer = new char[reader.getMaxStringLength()];
            for (int item = 1; item < reader.getItemCount(); item++) {
                int offset = reader.getItem(item);
                if (offset > 0 && reader.readByte(offset - 1) == CLASS_TAG) {
                    names.add(reader.readUTF8(offset, buffer));
                }
            }
        });
        names.removeIf(name -> name.startsWith("java/") || name.startsWith("["));
        return names;
    }

    /** A digest of each, since a constant may be a secret. */
    private static Map<String, String> constants(ClassLoader classpath, String owner) throws IOException {
        ClassNode type = new ClassNode();
        try (InputStream in = classpath.getResourceAsStream(owner + ".class")) {
            if (in != null) {
                read(in.readAllBytes()).ifPresent(reader -> reader.accept(type, ClassReader.SKIP_CODE));
            }
        }
        Map<String, String> constants = new TreeMap<>();
        for (FieldNode field : type.fields) {
            if (field.value != null && (field.access & Opcodes.ACC_PRIVATE) == 0) {
                constants.put(
                        field.name, new Digest().add(field.value.toString()).hex());
            }
        }
        return constants;
    }

    /** Empty for a file of a newer Java, or one that is a class only by its name. */
    private static Optional<ClassReader> read(byte[] classFile) {
        try {
            return Optional.of(new ClassReader(classFile));
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return Optional.empty();
        }
    }
}
