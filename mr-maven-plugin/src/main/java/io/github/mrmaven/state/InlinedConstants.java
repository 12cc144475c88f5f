package io.github.mrmaven.state;

import io.github.mrmaven.files.ClassFiles;
import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** The class files that came from libraries. The {@code late} ones are replaced only after the compiler has read them. */
    public record Copies(Set<Path> all, Set<Path> late) {}

    private final Workspace workspace;
    private final URLClassLoader classpath;
    private final Map<Path, Path> sources;
    private final Copies copies;

    private InlinedConstants(Workspace workspace, URLClassLoader classpath, Map<Path, Path> sources, Copies copies) {
        this.workspace = workspace;
        this.classpath = classpath;
        this.sources = sources;
        this.copies = copies;
    }

    /**
     * About a class in the {@code outputs} that is older than a constant it may use.
     *
     * @param sources the Java file of each class file, where it is known
     */
    public static Optional<String> warning(
            Workspace workspace, List<Path> outputs, List<Path> libraries, Map<Path, Path> sources, Copies copies)
            throws IOException {
        List<Path> entries =
                Stream.concat(outputs.stream(), libraries.stream()).distinct().toList();
        Map<Path, List<Path>> classes = new HashMap<>();
        Digest digest = new Digest();
        for (Path entry : entries) {
            classes.put(entry, classFiles(entry));
            Stream.concat(Stream.of(entry).filter(Files::isRegularFile), classes.get(entry).stream())
                    .forEach(file -> digest.add(file + " " + file.toFile().lastModified()));
        }
        String times = digest.hex();
        try (URLClassLoader classpath = open(entries)) {
            InlinedConstants constants = new InlinedConstants(workspace, classpath, sources, copies);
            return outputs.stream()
                    .flatMap(output -> Uncheck.apply(constants::check, output, classes.get(output), times).stream())
                    .findFirst();
        }
    }

    /** Each folder has its own record, since not every build looks at all of them. */
    private Optional<String> check(Path output, List<Path> classes, String times) throws IOException {
        Path folder = workspace.recordsAbout(output);
        Records.Constants then =
                Records.read(folder, Records.Constants.class).orElse(new Records.Constants("", 0, Map.of()));
        if (then.times().equals(times)) {
            return Optional.empty();
        }
        Map<String, Map<String, String>> values = new HashMap<>();
        for (Path file : classes) {
            for (String owner : copies.all().contains(file) ? Set.<String>of() : usedBy(file)) {
                Map<String, String> now =
                        values.computeIfAbsent(owner, unknown -> Uncheck.apply(this::constants, owner));
                Optional<String> changed = changed(then.values().getOrDefault(owner, Map.of()), now);
                // A module may be compiled with a library that the jobs lack.
                if (changed.isPresent()
                        && classpath.findResource(owner + ".class") != null
                        && file.toFile().lastModified() <= Math.max(then.compiled(), saved(owner, output) - 1)) {
                    return Optional.of(workspace.show(file) + " was compiled before " + owner.replace('/', '.') + "."
                            + changed.get() + " changed, and may hold its old value. Run: mvn clean");
                }
            }
        }
        values.values().removeIf(Map::isEmpty);
        Records.write(folder, new Records.Constants(times, FileTree.newest(classes), values));
        return Optional.empty();
    }

    /** The time of the class's source or jar. Its class file's won't do, for one compiler run writes them in any order. */
    private long saved(String owner, Path output) {
        URL found = classpath.findResource(owner.replaceFirst("\\$.*", "") + ".class");
        if (found == null) {
            return 0;
        }
        Path file = Path.of(URI.create(found.toString().replaceAll("^jar:|!/.*", "")));
        if (file.startsWith(output) && copies.late().contains(file)) {
            return Long.MAX_VALUE;
        }
        Path origin = found.getProtocol().equals("jar") ? file : sources.get(file);
        return origin == null ? 0 : origin.toFile().lastModified();
    }

    private static Optional<String> changed(Map<String, String> then, Map<String, String> now) {
        return then.keySet().stream()
                .filter(name -> !Objects.equals(then.get(name), now.get(name)))
                .findFirst();
    }

    private static List<Path> classFiles(Path folder) throws IOException {
        return FileTree.files(folder, FileTree::isNotLitter).stream()
                .filter(file -> file.toString().endsWith(".class"))
                .toList();
    }

    private static URLClassLoader open(List<Path> classpath) {
        return new URLClassLoader(
                classpath.stream()
                        .map(entry -> Uncheck.get(entry.toUri()::toURL))
                        .toArray(URL[]::new),
                null);
    }

    /** Since Java 9 these include the owner of each constant that was copied into code. */
    private static Set<String> usedBy(Path classFile) throws IOException {
        Set<String> names = new TreeSet<>();
        ClassFiles.read(Files.readAllBytes(classFile)).ifPresent(reader -> {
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
    private Map<String, String> constants(String owner) throws IOException {
        ClassNode type = new ClassNode();
        try (InputStream in = classpath.getResourceAsStream(owner + ".class")) {
            if (in != null) {
                ClassFiles.read(in.readAllBytes()).ifPresent(reader -> reader.accept(type, ClassReader.SKIP_CODE));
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
}
