package io.github.mrmaven.files;

import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IORunnable;

/** Lists folders in an order that is the same on every machine. */
public final class FileTree {
    /** On Windows the order of paths themselves ignores case. */
    public static final Comparator<Path> BY_TEXT = Comparator.comparing(FileNames::text);

    private static final Pattern TOOLS_OWN =
            Pattern.compile("\\.(?:DS_Store|git.*|svn|hg|idea|keep|mr-draft|[_#].*|.*\\.(?:sw.|crc))");

    private FileTree() {}

    /** The entries of a folder by name, or none if it is absent. */
    public static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            Map<String, Path> byText = new TreeMap<>();
            entries.map(FileTree::asSpelled).forEach(entry -> byText.put(FileNames.text(entry), entry));
            return List.copyOf(byText.values());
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
            found.add(child);
            if (Files.isRegularFile(child)) {
                continue;
            }
            if (!Files.exists(child)) {
                throw new UserError(child + " is a link that leads nowhere. Mend or remove it.");
            }
            if (Files.isSymbolicLink(child) && folder.toRealPath().startsWith(child.toRealPath())) {
                throw new UserError(child + " is a link to a folder that contains it. Remove it.");
            }
            collect(child, nameTest, found);
        }
    }

    /** The root and its {@link #descendants}. A broken link or an unreadable folder is listed like a file, not refused. */
    public static List<Path> survey(Path root, Predicate<String> nameTest) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return add(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                add(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                add(file);
                return FileVisitResult.CONTINUE;
            }

            private boolean add(Path entry) {
                return (entry.equals(root) || nameTest.test(name(entry))) && found.add(entry);
            }
        });
        return found;
    }

    /** The files among {@link #descendants}. */
    public static List<Path> files(Path root, Predicate<String> nameTest) throws IOException {
        return descendants(root, nameTest).stream().filter(Files::isRegularFile).toList();
    }

    /** False for what editors, Git, macOS and Hadoop's checksums leave beside real files. */
    public static boolean isNotLitter(String name) {
        return !name.startsWith(".");
    }

    /** Like {@link #isNotLitter}, but true for a hidden file that somebody meant, such as {@code .env}. */
    public static boolean isNotToolsOwn(String name) {
        return !name.endsWith(".pyc")
                && (!name.startsWith(".") || !TOOLS_OWN.matcher(name).matches());
    }

    /** Deletes a file or a folder if it exists, and follows no link. */
    public static void delete(Path root) throws IOException {
        insist(() -> {
            if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
                PathUtils.deleteDirectory(root);
            }
        });
    }

    /** In one step, over a file that may be there. */
    public static void move(Path from, Path to) throws IOException {
        insist(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** On Windows, a process that was just killed or a virus scanner holds a file in place for a moment. */
    private static void insist(IORunnable change) throws IOException {
        for (long pause = 20; Platform.WINDOWS && pause < 3000; pause *= 2) {
            try {
                change.run();
                return;
            } catch (FileSystemException held) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
        change.run();
    }

    /** 0 for a file that can't be read: whoever needs its content says so. */
    public static long size(Path file) {
        try {
            return Files.size(file);
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** The latest time of modification, or 0 for no files. */
    public static long newest(List<Path> files) {
        return files.stream()
                .mapToLong(file -> file.toFile().lastModified())
                .max()
                .orElse(0);
    }

    public static String name(Path path) {
        return path.getFileName() == null ? "" : FileNames.text(path.getFileName());
    }

    /** The path that its own text gives. On macOS, a JDK before 20 spells an accent in another way than the disk may have it. */
    private static Path asSpelled(Path path) {
        try {
            Path spelled =
                    path.getFileSystem().equals(FileSystems.getDefault()) ? FileNames.path(FileNames.text(path)) : path;
            if (spelled.equals(path)) {
                return path;
            }
            if (Files.isSameFile(spelled, path)) {
                return spelled;
            }
        } catch (InvalidPathException | IOException unmappable) {
            // Reported below, like a name that maps to the wrong bytes.
        }
        throw new UserError("The name of " + path + " is not valid " + System.getProperty("sun.jnu.encoding")
                + ", the encoding of this locale. Build with LC_ALL=C.UTF-8, or rename the file.");
    }
}
