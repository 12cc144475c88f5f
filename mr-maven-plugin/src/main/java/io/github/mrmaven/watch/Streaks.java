package io.github.mrmaven.watch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the files that a program rewrites every time from those that a user happened to save meanwhile. */
final class Streaks {
    private static final int TIMES_IN_A_ROW = 3;

    private final Map<Path, Integer> times = new HashMap<>();

    /** Takes the files that changed this time, and gives those that seem to change every time. */
    List<Path> note(Set<Path> changed) {
        times.keySet().retainAll(changed);
        changed.forEach(file -> times.merge(file, 1, Integer::sum));
        return changed.stream()
                .filter(file -> times.getOrDefault(file, 0) >= TIMES_IN_A_ROW)
                .toList();
    }
}
