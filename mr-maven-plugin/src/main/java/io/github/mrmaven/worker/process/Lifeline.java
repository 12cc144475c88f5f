package io.github.mrmaven.worker.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.protocol.ProcessTree;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.Platform;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Ties a forked JVM to its parent. However Maven ends, our standard input closes, and we end with it. */
public final class Lifeline {
    private static final long EXIT_GRACE_MILLIS = 6000;

    /** After the machine has slept, even a running build's lease is old for a moment. */
    private static final int MISSED_RENEWALS = 10;

    private static final long POLL_MILLIS = 50;
    private static final Optional<ProcessHandle> PARENT =
            ProcessHandle.current().parent();
    private static final @Nullable String LEASE = System.getProperty(Launch.LEASE_PROPERTY);

    private static volatile boolean hasCleanUp;

    private Lifeline() {}

    public static Path home() {
        return Path.of(System.getProperty(Launch.HOME_PROPERTY));
    }

    /** For files that last no longer than one scenario. */
    public static Path scratch() {
        return home().resolve(Launch.SCRATCH_FOLDER);
    }

    /** The value of {@code hadoop.tmp.dir}, where drivers put files too. */
    public static Path hadoopTemp() {
        return scratch().resolve("hadoop");
    }

    /** Runs on Ctrl-C, on the order to exit, and when the parent is gone, within the same few seconds of grace. */
    public static void beforeTheEnd(Runnable cleanUp) {
        Runtime.getRuntime().addShutdownHook(new Thread(cleanUp, "mr-clean-up"));
        hasCleanUp = true;
    }

    /** Each container is a process group of its own, so a signal to the build's group ends only this JVM. */
    public static void takeChildrenAlong() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> halt(0), "mr-children"));
    }

    /** For a JVM whose standard input is not ours. */
    public static void endWith(long processId) {
        Optional<ProcessHandle> process = ProcessHandle.of(processId);
        Thread watcher = new Thread(
                () -> {
                    // A process that is dead, but that nobody has reaped, counts as alive and has no command.
                    while (process.flatMap(other -> other.info().command()).isPresent()) {
                        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
                    }
                    halt(1);
                },
                "mr-lifeline");
        watcher.setDaemon(true);
        watcher.start();
    }

    public static void watchParent() throws IOException {
        Files.createDirectories(scratch());
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(InputStream.nullInputStream());
        Thread watcher = new Thread(isKept() ? Lifeline::awaitEndOfLease : () -> obey(orders), "mr-lifeline");
        // A driver's thread may be the last one that is no daemon; this one ends the JVM regardless.
        watcher.setDaemon(false);
        watcher.start();
        // A signal to the build's group misses a child that ignores it, or has a group of its own.
        Runtime.getRuntime().addShutdownHook(new Thread(Lifeline::killDescendants, "mr-descendants"));
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            // Maven shows the end of the log.
            Thrown.Cause root = Thrown.of(failure).root();
            System.err.println(root.type() + ": " + root.message());
            halt(1);
        });
    }

    public static boolean isKept() {
        return LEASE != null;
    }

    /** A resident JVM has nobody to end it when the build that it works for is killed. */
    public static void buildWasLost() {
        if (isKept()) {
            halt(0);
        }
    }

    private static void awaitEndOfLease() {
        Path lease = Path.of(requireNonNull(LEASE));
        int missed = 0;
        while (missed < MISSED_RENEWALS && Files.exists(lease) && !isBusyForDeadBuild()) {
            LockSupport.parkNanos(Launch.RENEWAL.toNanos());
            missed = Launch.isLeaseCurrent(lease) ? 0 : missed + 1;
        }
        halt(0);
    }

    private static boolean isBusyForDeadBuild() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(home().resolve(Launch.BUSY_FILE))))
                    .isEmpty();
        } catch (IOException | NumberFormatException idleOrBeingWritten) {
            return false;
        }
    }

    public static void announce(int port) throws IOException {
        Path draft = Files.writeString(home().resolve(Launch.PORT_FILE + ".draft"), Integer.toString(port));
        Files.move(draft, home().resolve(Launch.PORT_FILE), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void obey(BufferedReader orders) {
        List<ProcessHandle> guarded = new ArrayList<>();
        try {
            String order = nextOrder(orders);
            for (; order != null && !order.equals(Launch.EXIT_ORDER); order = nextOrder(orders)) {
                // A worker that a debugger holds still can't notice anything itself.
                ProcessHandle.of(Long.parseLong(order.substring(Launch.GUARD_ORDER.length())))
                        .filter(Lifeline::isSibling)
                        .ifPresent(guarded::add);
                guarded.removeIf(worker -> !worker.isAlive());
            }
            if (order != null || hasCleanUp) {
                // The JVM may be gone before halt could find them.
                killDescendants();
                new Thread(() -> System.exit(0), "mr-exit").start();
                Thread.sleep(EXIT_GRACE_MILLIS);
            }
        } catch (IOException | InterruptedException e) {
            System.err.println("Lost the parent: " + e);
        } finally {
            guarded.forEach(ProcessTree::kill);
            halt(0);
        }
    }

    /** On Windows, a thread that waits on standard input holds up any other that loads a DLL (JDK-4809647). */
    private static @Nullable String nextOrder(BufferedReader orders) throws IOException, InterruptedException {
        while (Platform.WINDOWS
                && !orders.ready()
                && PARENT.filter(ProcessHandle::isAlive).isPresent()) {
            Thread.sleep(POLL_MILLIS);
        }
        return orders.readLine();
    }

    /** A worker is a child of our own parent. If it died at once, its id may name another process already. */
    private static boolean isSibling(ProcessHandle process) {
        return process.parent().equals(ProcessHandle.current().parent());
    }

    private static void halt(int status) {
        try {
            killDescendants();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    public static void killDescendants() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
