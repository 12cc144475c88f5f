package io.github.mrmaven.worker.driver;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.worker.engine.Compute;
import io.github.mrmaven.worker.task.TaskHooks;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a driver's {@code main}, up to the end of the last job that it submitted. */
final class DriverRun {
    /** Every thread that a driver or its tasks start joins this group. */
    static final ThreadGroup THREADS = new ThreadGroup("drivers");

    private static final long POLL_MILLIS = 2;
    /** How long a thread that outlives {@code main} gets to submit another job. */
    private static final long LINGER_MILLIS = 2000;

    private static volatile @Nullable DriverRun current;

    private record Ending(int status, @Nullable Thrown thrown, boolean byExit) {}

    final SubmittedJobs jobs = new SubmittedJobs();
    final Compute compute;
    private final Step step;
    private final Thread thread;
    private final Patience patience;
    private final Set<Thread> earlierThreads = Set.copyOf(liveThreads());
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private final long start = System.nanoTime();
    private long lastActivity;

    DriverRun(Step step, ClassLoader loader, Compute compute, Patience patience) {
        this.compute = compute;
        this.step = step;
        this.patience = patience;
        Method main = findMain(step.mainClass(), loader);
        thread = new Thread(THREADS, () -> call(main), "main");
        thread.setContextClassLoader(loader);
    }

    static @Nullable DriverRun current() {
        return current;
    }

    private static Method findMain(String mainClass, ClassLoader loader) {
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                throw new NoSuchMethodException();
            }
            main.setAccessible(true);
            return main;
        } catch (ClassNotFoundException e) {
            throw new UserError(
                    "The class " + mainClass
                            + " is not in the project or its dependencies. Give <mainClass> the driver's full name, with its package.",
                    e);
        } catch (NoSuchMethodException e) {
            throw new UserError(
                    mainClass
                            + " has no 'public static void main(String[])'. Add one; for a Tool it calls ToolRunner.run.",
                    e);
        } catch (UnsupportedClassVersionError e) {
            throw new UserError(
                    mainClass + " was compiled for a newer Java than the forked JVM, "
                            + Runtime.version().feature()
                            + ". Lower maven.compiler.release, or name a newer JVM in mr.jvm.",
                    e);
        }
    }

    private void call(Method main) {
        try {
            main.invoke(null, (Object) step.args().toArray(String[]::new));
            ending.compareAndSet(null, new Ending(0, null, false));
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable thrown = e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e;
            if (ending.compareAndSet(null, new Ending(1, Thrown.of(thrown), false))) {
                thrown.printStackTrace();
            }
        }
    }

    /** The first exit counts: a real JVM would not have reached a second. */
    void exited(int status) {
        ending.compareAndSet(null, new Ending(status, null, true));
    }

    /** Null, or where the driver was stuck when the time ran out. */
    @Nullable
    Fault run() throws IOException, InterruptedException {
        current = this;
        TaskHooks.reportTo(jobs::taskEnded);
        try {
            thread.start();
            boolean inTime = patience.await(() -> ending.get() != null, POLL_MILLIS, jobs::progress);
            lastActivity = System.nanoTime();
            if (inTime && patience.await(this::isSettled, compute.pollMillis(), jobs::progress)) {
                thread.join(LINGER_MILLIS);
                return null;
            }
            return compute.stuckTask().orElseGet(() -> new Fault(Thrown.stackOf(thread), null));
        } finally {
            jobs.abandonUnfinished();
            current = null;
            TaskHooks.reportTo(report -> {});
        }
    }

    private boolean isSettled() {
        Ending end = requireNonNull(ending.get());
        if (jobs.anyRunning(!end.byExit())) {
            lastActivity = System.nanoTime();
            return false;
        }
        return end.byExit()
                || Patience.millisSince(lastActivity) > LINGER_MILLIS
                || ownThreads().allMatch(Thread::isDaemon);
    }

    StepResult result(String stderrTail) throws IOException {
        Ending end = Objects.requireNonNullElse(ending.get(), new Ending(1, null, false));
        return new StepResult(
                step.mainClass(),
                Patience.millisSince(start),
                end.status(),
                end.thrown(),
                jobs.results(compute),
                stderrTail);
    }

    List<String> warnings() {
        return jobs.warnings();
    }

    boolean spoiledTheJvm(StepResult result) {
        boolean outOfMemory = Stream.concat(
                        Stream.ofNullable(result.thrown()),
                        result.jobs().stream()
                                .flatMap(job -> Stream.ofNullable(job.fault()))
                                .map(Fault::thrown))
                .anyMatch(thrown -> thrown.text().contains(OutOfMemoryError.class.getName()));
        return outOfMemory || ownThreads().anyMatch(left -> !left.isDaemon() || runsUserCode(left));
    }

    private static boolean runsUserCode(Thread thread) {
        return Thrown.frames(thread.getStackTrace()).stream()
                .anyMatch(frame -> Thrown.isUserFrame(frame) || frame.startsWith("java.util.TimerThread."));
    }

    private Stream<Thread> ownThreads() {
        return liveThreads().stream().filter(live -> !earlierThreads.contains(live));
    }

    private static List<Thread> liveThreads() {
        Thread[] threads = new Thread[2 * THREADS.activeCount() + 16];
        return Arrays.asList(threads).subList(0, THREADS.enumerate(threads));
    }
}
