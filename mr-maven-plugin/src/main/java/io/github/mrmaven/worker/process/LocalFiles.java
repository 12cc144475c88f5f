package io.github.mrmaven.worker.process;

import io.github.mrmaven.text.Platform;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** Links, copies and removes files, also where a link needs a privilege or an open file stays: on Windows, NFS and FUSE. */
public final class LocalFiles {
    private static final int ATTEMPTS = 4;
    private static final long PAUSE_MILLIS = 50;

    private LocalFiles() {}

    /** On Windows, and on a share that has no links, a copy. */
    public static Path link(Path link, Path target) throws IOException {
        try {
            if (!Platform.WINDOWS) {
                return Files.createSymbolicLink(link, target);
            }
        } catch (FileSystemException noLinks) {
            // Any other cause fails the copy too.
        }
        copy(target, link);
        return link;
    }

    /** Of a file or a folder. */
    public static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path path : tree.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
    }

    /** False if something is left. It follows no link. */
    public static boolean delete(Path path) {
        return insist(() -> FileUtil.fullyDelete(path.toFile()));
    }

    /** Also of folders that a driver has left read-only. Hadoop would need winutils for that on Windows. */
    public static boolean empty(Path folder) {
        return insist(() -> FileUtil.fullyDeleteContents(folder.toFile(), !Platform.WINDOWS));
    }

    /** The collector closes the streams that a task has dropped, and a virus scanner lets go by itself. */
    private static boolean insist(BooleanSupplier removal) {
        for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
            if (removal.getAsBoolean()) {
                return true;
            }
            System.gc();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(attempt * PAUSE_MILLIS));
        }
        return removal.getAsBoolean();
    }
}
