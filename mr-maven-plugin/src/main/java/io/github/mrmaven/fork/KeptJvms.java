package io.github.mrmaven.fork;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.AtomicFile;
import io.github.mrmaven.files.CacheFolder;
import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.text.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The owner-only folder of the JVMs that {@code mr:start} left running for one module. They live for as long as builds
 * keep renewing its lease file.
 */
public final class KeptJvms implements Closeable {

    public static final String HDFS = "hdfs";
    static final String WORKER = "worker";

    private static final int LOCK_ATTEMPTS = 20;
    private static final long LOCK_PAUSE_MILLIS = 50;

    public final Path folder;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // It throws nothing, and ends with close.
    private KeptJvms(Path folder) {
        this.folder = folder;
        renew();
        long pause = Launch.RENEWAL.toMillis();
        renewals.scheduleWithFixedDelay(this::renew, pause, pause, TimeUnit.MILLISECONDS);
    }

    private static Path folderOf(Path engineFolder) throws IOException {
        return CacheFolder.get()
                .resolve("engines")
                .resolve(new Digest().add(engineFolder.toString()).hex());
    }

    /** The module's, if they were asked for and their lease has not run out. */
    static Optional<KeptJvms> find(Path engineFolder) throws IOException {
        Path folder = folderOf(engineFolder);
        if (Launch.isLeaseCurrent(folder.resolve("lease"))) {
            return runsElsewhere(folder) ? Optional.empty() : Optional.of(new KeptJvms(folder));
        }
        end(engineFolder);
        return Optional.empty();
    }

    static KeptJvms create(Path engineFolder) throws IOException {
        Path folder = folderOf(engineFolder);
        if (runsElsewhere(folder)) {
            throw new UserError("This module's engine runs on another machine that shares the folder " + folder
                    + ". End it with mr:stop, here or there.");
        }
        removeIdle(requireNonNull(folder.getParent()));
        AtomicFile.write(folder.resolve("secret"), UUID.randomUUID().toString());
        AtomicFile.write(folder.resolve("lease"), "");
        return new KeptJvms(folder);
    }

    /** With a home on NFS: an HDFS holds the data, and it is no process of this machine. */
    private static boolean runsElsewhere(Path folder) throws IOException {
        Path lock = folder.resolve(Launch.HDFS_DATA_FOLDER).resolve(Launch.HDFS_LOCK_FILE);
        if (!Files.exists(lock) || ForkedJvm.find(HDFS, folder.resolve(HDFS)).isPresent()) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            // One that was just killed here has no command line any more, but may take a moment to let go.
            for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
                if (channel.tryLock() != null) {
                    return false;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOCK_PAUSE_MILLIS));
            }
            return true;
        }
    }

    /** Their modules may never be built again. One without a lease is just being made. */
    private static void removeIdle(Path engines) throws IOException {
        for (Path folder : FileTree.children(engines)) {
            Path lease = folder.resolve("lease");
            try {
                if (Files.exists(lease) && !Launch.isLeaseCurrent(lease)) {
                    remove(folder);
                }
            } catch (IOException | UncheckedIOException contested) {
                // Another build is removing it too.
            }
        }
    }

    /** True if there was one. Its JVMs may be dead already. */
    static boolean end(Path engineFolder) throws IOException {
        Path folder = folderOf(engineFolder);
        boolean existed = Files.exists(folder);
        remove(folder);
        return existed;
    }

    private static void remove(Path folder) throws IOException {
        for (String jvm : List.of(WORKER, HDFS)) {
            ForkedJvm.find(jvm, folder.resolve(jvm)).ifPresent(ForkedJvm::kill);
        }
        FileTree.delete(folder);
    }

    /** The first large input has the JVMs replaced by ones that suit it, and a smaller selection does not undo that. */
    boolean hasMetOnlySmallInput(ForkOptions options) throws IOException {
        Path mark = folder.resolve("large-input");
        if (!options.smallInput()) {
            Files.writeString(mark, "");
        }
        return !Files.exists(mark);
    }

    Path lease() {
        return folder.resolve("lease");
    }

    String secret() throws IOException {
        return Files.readString(folder.resolve("secret"));
    }

    private void renew() {
        try {
            Files.setLastModifiedTime(lease(), FileTime.from(Instant.now()));
        } catch (IOException gone) {
            // Then so are the JVMs, and whoever needs them next says so.
        }
    }

    @Override
    public void close() {
        renewals.shutdownNow();
    }
}
