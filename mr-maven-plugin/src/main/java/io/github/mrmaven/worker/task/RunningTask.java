package io.github.mrmaven.worker.task;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.worker.process.ExitSignal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The task attempt that the current thread, or the thread that started it, works for. */
public final class RunningTask {
    /** Emptied at the task's end: a thread that outlives it would keep its sort buffer alive. */
    private static final InheritableThreadLocal<AtomicReference<@Nullable RunningTask>> CURRENT =
            new InheritableThreadLocal<>();

    private static final Set<RunningTask> ALL = ConcurrentHashMap.newKeySet();

    private static final ThreadLocal<Boolean> UNREPORTED = ThreadLocal.withInitial(() -> false);

    /** A task attempt to run. */
    public interface Attempt {
        void run() throws IOException, InterruptedException, ClassNotFoundException;
    }

    final boolean reported = !UNREPORTED.get();
    final RecordCursor cursor;
    final OpenFiles openFiles = new OpenFiles();
    final List<String> warnings = new ArrayList<>();
    private final Thread thread = Thread.currentThread();

    private RunningTask(JobConf conf) {
        cursor = new RecordCursor(conf);
    }

    static void begin(JobConf conf) {
        RunningTask task = new RunningTask(conf);
        CURRENT.set(new AtomicReference<>(task));
        ALL.add(task);
    }

    /** Runs an attempt that is meant to fail. Its failure is only logged, and is not the job's. */
    public static void unreported(Attempt attempt) {
        UNREPORTED.set(true);
        try {
            attempt.run();
        } catch (IOException
                | InterruptedException
                | ClassNotFoundException
                | RuntimeException
                | LinkageError
                | ExitSignal e) {
            System.out.println("A first attempt ended with " + e);
        } finally {
            UNREPORTED.remove();
        }
    }

    static RunningTask end() {
        RunningTask task = requireNonNull(requireNonNull(CURRENT.get()).getAndSet(null));
        CURRENT.remove();
        ALL.remove(task);
        return task;
    }

    static @Nullable RunningTask current() {
        AtomicReference<@Nullable RunningTask> holder = CURRENT.get();
        return holder == null ? null : holder.get();
    }

    public static boolean isCurrentThreadInTask() {
        return current() != null;
    }

    /** The stack and record of a task that is running now. */
    public static Optional<Fault> snapshotOfAny() {
        return ALL.stream().findFirst().map(task -> task.cursor.locate(Thrown.stackOf(task.thread)));
    }
}
