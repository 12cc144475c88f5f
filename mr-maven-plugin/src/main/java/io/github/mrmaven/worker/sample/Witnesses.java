package io.github.mrmaven.worker.sample;

import io.github.mrmaven.protocol.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** For each probe, the moments at which the fewest records led to it; of equals, the earliest. */
final class Witnesses {
    private static final int FOR_EACH_PROBE = 3;
    /** No need to look for less: a comparator always takes two. */
    private static final int CHEAP = 2;

    private record Kept(long unit, long cost, Trace.Witness witness) {}

    private final SortedMap<Integer, List<Kept>> byProbe = new TreeMap<>();

    /** True once the probe needs no more. */
    boolean offer(int probe, long unit, long cost, long before, Supplier<List<Long>> members) {
        List<Kept> kept = byProbe.computeIfAbsent(probe, first -> new ArrayList<>());
        if ((kept.size() < FOR_EACH_PROBE || cost < kept.get(FOR_EACH_PROBE - 1).cost())
                && kept.stream().noneMatch(known -> known.unit() == unit)) {
            kept.add(new Kept(unit, cost, new Trace.Witness(probe, before, members.get())));
            kept.sort(Comparator.comparingLong(Kept::cost));
            kept.subList(Math.min(kept.size(), FOR_EACH_PROBE), kept.size()).clear();
        }
        return kept.size() == FOR_EACH_PROBE && kept.get(FOR_EACH_PROBE - 1).cost() <= CHEAP;
    }

    List<Trace.Witness> all() {
        return byProbe.values().stream()
                .flatMap(List::stream)
                .map(Kept::witness)
                .toList();
    }
}
