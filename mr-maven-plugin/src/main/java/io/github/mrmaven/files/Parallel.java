package io.github.mrmaven.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Works through a list with several threads. */
public final class Parallel {
    /** Works on one item. */
    public interface Task<I, T> {
        T run(I item) throws IOException, InterruptedException;
    }

    private Parallel() {}

    /** Gives the results in the items' order, or throws what the first failed task threw. */
    public static <I, T> List<T> map(List<I> items, int threads, Task<I, T> task)
            throws IOException, InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> future : items.stream()
                    .map(item -> pool.submit(() -> task.run(item)))
                    .toList()) {
                results.add(result(future));
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    /** Waits for the task, and throws what it threw. */
    public static <T> T result(Future<T> task) throws IOException, InterruptedException {
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        }
    }
}
