package io.github.mrmaven.shake;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Removes ever smaller runs of lines for as long as the rest still shows what is wanted: a fault, or for a sample its branches. */
public final class Shrinker {
    /** Whether these lines show it. */
    public interface Test<T> {
        boolean holdsFor(List<T> lines) throws IOException, InterruptedException;
    }

    private Shrinker() {}

    public static <T> List<T> shrink(List<T> lines, Test<T> test, Duration budget)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        return shrink(lines, test, kept -> System.nanoTime() - start < budget.toNanos());
    }

    /** Goes on while that is worth it for the lines that are left. */
    public static <T> List<T> shrink(List<T> lines, Test<T> test, Predicate<List<T>> worthIt)
            throws IOException, InterruptedException {
        List<T> kept = lines;
        for (int run = (kept.size() + 1) / 2; run >= 1; run = run == 1 ? 0 : (Math.min(run, kept.size()) + 1) / 2) {
            int from = 0;
            while (from < kept.size() && kept.size() > 1 && worthIt.test(kept)) {
                List<T> fewer = new ArrayList<>(kept.subList(0, from));
                fewer.addAll(kept.subList(Math.min(from + run, kept.size()), kept.size()));
                if (!fewer.isEmpty() && test.holdsFor(fewer)) {
                    kept = fewer;
                } else {
                    from += run;
                }
            }
        }
        return kept;
    }
}
