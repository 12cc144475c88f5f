package io.github.mrmaven.files;

import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists folders in an order that is the same on every machine. */
public final class FileTree {
    private FileTree() {}

    /** The entries of a folder by name, or none if it is absent. */
    public static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(FileTree::requireReadableName).sorted().toList();
        }
    }

    /** Files and folders below {@code root}, parents first. Follows links, and prunes the names that fail the test. */
    public static List<Path> descendants(Path root, Predicate<String> nameTest) throws IOException {
        List<Path> found = new ArrayList<>();
        collect(root, nameTest, found);
        return found;
    }

    private static void collect(Path folder, Predicate<String> nameTest, List<Path> found) throws IOException {
        for (Path child : children(folder)) {
            if (!nameTest.test(name(child))) {
                continue;
            }
            if (!Files.exists(child)) {
                throw new UserError(child + " is a link that leads nowhere. Mend or remove it.");
            }
            if (Files.isSymbolicLink(child) && folder.toRealPath().startsWith(child.toRealPath())) {
                throw new UserError(child + " is a link to a folder that contains it. Remove it.");
            }
            found.add(child);
            collect(child, nameTest, found);
        }
    }

    /** The files among {@link #descendants}. */
    public static List<Path> files(Path root, Predicate<String> nameTest) throws IOException {
        return descendants(root, nameTest).stream().filter(Files::isRegularFile).toList();
    }

    /** False for what editors, Git, macOS and Hadoop's checksums leave beside real files. */
    public static boolean isNotLitter(String name) {
        return !name.startsWith(".");
    }

    /** The latest time of modification, or 0 for no files. */
    public static long newest(List<Path> files) {
        return files.stream()
                .mapToLong(file -> file.toFile().lastModified())
                .max()
                .orElse(0);
    }

    public static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static Path requireReadableName(Path path) {
        try {
            if (path.getFileSystem().getPath(path.toString()).equals(path)) {
                return path;
            }
        } catch (InvalidPathException unmappable) {
            // Reported below, like a name that maps to the wrong bytes.
        }
        throw new UserError("The name of " + path + " is not valid " + System.getProperty("sun.jnu.encoding")
                + ", the encoding of this locale. Build with LC_ALL=C.UTF-8, or rename the file.");
    }
}
