package io.github.mrmaven.worker.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps other builds out of a remote root. Either form is free again a minute after its holder has died. */
final class RootLock {
    /** Starts the name of a lock file. */
    static final String PREFIX = "_mr-maven-lock-";

    private static final Pattern IS_HELD = Pattern.compile("AlreadyBeingCreated|RecoveryInProgress|FileNotFound");
    private static final long EXPIRY_MILLIS = 60_000;
    private static final long RENEWAL_MILLIS = 10_000;

    private RootLock() {}

    /** Empty while another build holds it. */
    static Optional<Closeable> attempt(FileSystem fs, Path marker) throws IOException {
        try {
            // HDFS has one writer a file. That lock needs no quota, and is the one that the first release takes.
            if (fs.resolvePath(marker).toUri().getScheme().equals("hdfs")) {
                return Optional.of(fs.append(marker));
            }
        } catch (IOException e) {
            if (IS_HELD.matcher(e.toString()).find()) {
                return Optional.empty();
            }
            // As for an erasure-coded file.
            if (!e.toString().contains("UnsupportedOperation")) {
                throw e;
            }
        }
        return byFile(fs, new Path(marker.getParent(), PREFIX + UUID.randomUUID()));
    }

    /** Of two builds that each write a file and then look, at least one sees the other's. Only the store's clock is read. */
    private static Optional<Closeable> byFile(FileSystem fs, Path own) throws IOException {
        fs.create(own, false).close();
        long now = fs.getFileStatus(own).getModificationTime();
        for (FileStatus other : fs.listStatus(
                own.getParent(),
                path -> path.getName().startsWith(PREFIX) && !path.getName().equals(own.getName()))) {
            if (now - other.getModificationTime() < EXPIRY_MILLIS) {
                fs.delete(own, false);
                return Optional.empty();
            }
            fs.delete(other.getPath(), false);
        }
        return Optional.of(new Renewed(fs, own));
    }

    /** A lock file that is written again and again, until it is closed. */
    private static final class Renewed implements Closeable {
        private final FileSystem fs;
        private final Path file;
        private final Timer timer = new Timer("mr-lock", true);

        Renewed(FileSystem fs, Path file) {
            this.fs = fs;
            this.file = file;
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            renew();
                        }
                    },
                    RENEWAL_MILLIS,
                    RENEWAL_MILLIS);
        }

        private synchronized void renew() {
            try {
                if (fs.exists(file)) {
                    fs.create(file, true).close();
                }
            } catch (IOException e) {
                System.err.println("The lock could not be renewed this time: " + e);
            }
        }

        @Override
        public synchronized void close() throws IOException {
            timer.cancel();
            fs.delete(file, false);
        }
    }
}
