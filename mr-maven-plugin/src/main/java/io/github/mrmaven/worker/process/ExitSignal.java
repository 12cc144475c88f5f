package io.github.mrmaven.worker.process;

import org.jspecify.annotations.Nullable;

/** Unwinds a thread that asked the JVM to exit. It is an Error, so that {@code catch (Exception e)} lets it pass. */
public final class ExitSignal extends Error {
    private static final long serialVersionUID = 1L;
    private static final ThreadLocal<@Nullable Integer> RAISED = new ThreadLocal<>();

    public ExitSignal(int status) {
        super("System.exit(" + status + ") was called");
    }

    /** Marks the current thread as one that a real JVM would never have let go on. */
    public static ExitSignal forGood(int status) {
        RAISED.set(status);
        return new ExitSignal(status);
    }

    public static boolean isRaised() {
        return RAISED.get() != null;
    }

    /** Keeps a {@code finally} or {@code catch (Throwable t)} block behind an exit away from HDFS and from jobs. */
    public static void repeatIfRaised() {
        Integer status = RAISED.get();
        if (status != null) {
            throw new ExitSignal(status);
        }
    }
}
