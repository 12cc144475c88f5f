package io.github.mrmaven.sample;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.protocol.TraceEvent;
import io.github.mrmaven.protocol.TraceUnit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Follows records through the log of the whole data's run: back to their rows, and on to the groups that they are in. */
final class Lineage {
    private static final int FILTER_BITS = 1 << 16;

    /** A witness needs the source of some record. The lower the rank, the likelier it is the cause. */
    private record Need(int witness, int rank) {}

    private final NavigableMap<Long, List<Trace.Extent>> stages = new TreeMap<>();
    private final Rows rows;
    private final int unitSize;

    Lineage(List<Trace.Extent> extents, Rows rows, int unitSize) {
        this.rows = rows;
        this.unitSize = unitSize;
        extents.forEach(extent -> stages.computeIfAbsent(extent.stage(), first -> new ArrayList<>())
                .add(extent));
    }

    /** For each witness, the rows that its records come from, with their ranks. */
    List<Map<Integer, Integer>> sources(List<Trace.Witness> witnesses) throws IOException {
        Needs needs = new Needs(witnesses.size());
        Deque<Integer> waiting = IntStream.range(0, witnesses.size())
                .boxed()
                .sorted(Comparator.comparingLong(
                        witness -> -witnesses.get(witness).before()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (long stage : stages.descendingKeySet()) {
            while (!waiting.isEmpty() && witnesses.get(waiting.peek()).before() > stage) {
                int witness = waiting.remove();
                needs.add(new Need(witness, 0), witnesses.get(witness).members());
            }
            meet(needs, stage);
        }
        List<Map<Integer, Integer>> sources = new ArrayList<>();
        for (Map<Long, Integer> events : needs.rowEvents) {
            Map<Integer, Integer> ranks = new TreeMap<>();
            for (Map.Entry<Long, Integer> event : events.entrySet()) {
                rows.of(event.getKey()).ifPresent(row -> ranks.merge(row, event.getValue(), Math::min));
            }
            sources.add(ranks);
        }
        return sources;
    }

    /** What the stage's own records need in turn, only an earlier stage can have given. */
    private void meet(Needs needs, long stage) throws IOException {
        if (needs.records.isEmpty()) {
            return;
        }
        TraceUnit unit = new TraceUnit(unitSize);
        List<Map.Entry<Need, List<Long>>> met = new ArrayList<>();
        read(stage, event -> {
            if (event == TraceEvent.BEGIN) {
                unit.clear();
            } else if (!TraceEvent.isGiven(event)) {
                unit.add(event);
            } else if (needs.filter.get(filterBit(event))) {
                needs.metBy(TraceEvent.asTaken(event)).forEach(need -> met.add(Map.entry(need, unit.members())));
            }
        });
        met.forEach(need -> needs.add(need.getKey(), need.getValue()));
    }

    private static int filterBit(long record) {
        return (int) (record >>> Integer.SIZE) & (FILTER_BITS - 1);
    }

    /** The rows whose records meet those of these rows in some reducer, the likeliest first. */
    List<Map<Integer, Integer>> companions(RoaringBitmap of) throws IOException {
        LongPredicate isOurs = rows.eventsOf(of);
        Set<Long> ourRecords = new HashSet<>();
        List<Trace.Witness> groups = new ArrayList<>();
        for (long stage : stages.keySet()) {
            TraceUnit unit = new TraceUnit(unitSize);
            AtomicBoolean touched = new AtomicBoolean();
            List<Long> given = new ArrayList<>();
            LongConsumer follow = event -> {
                if (event == TraceEvent.BEGIN) {
                    if (touched.getAndSet(false) && groups.size() < 10 * unitSize) {
                        groups.add(new Trace.Witness(0, stage, unit.members()));
                    }
                    unit.clear();
                } else if (!TraceEvent.isGiven(event)) {
                    unit.add(event);
                    touched.compareAndSet(
                            false, TraceEvent.isRow(event) ? isOurs.test(event) : ourRecords.remove(event));
                } else if (touched.get() && given.size() < 10 * unitSize) {
                    given.add(TraceEvent.asTaken(event));
                }
            };
            read(stage, follow);
            follow.accept(TraceEvent.BEGIN);
            ourRecords.addAll(given);
        }
        return sources(groups);
    }

    private void read(long stage, LongConsumer events) throws IOException {
        byte[] bytes = new byte[1 << 16];
        for (Trace.Extent extent : requireNonNull(stages.get(stage))) {
            try (InputStream in = Files.newInputStream(Path.of(extent.log()))) {
                in.skipNBytes(extent.from() * Long.BYTES);
                for (long left = (extent.to() - extent.from()) * Long.BYTES; left > 0; left -= bytes.length) {
                    ByteBuffer block =
                            ByteBuffer.wrap(bytes, 0, in.readNBytes(bytes, 0, (int) Math.min(left, bytes.length)));
                    while (block.hasRemaining()) {
                        events.accept(block.getLong());
                    }
                }
            }
        }
    }

    /** What is still to be found, and the rows that have been. */
    private final class Needs {
        final List<Map<Long, Integer>> rowEvents;
        /** By record and witness, the ranks: a witness may need equal records several times. */
        final Map<Long, Map<Integer, PriorityQueue<Integer>>> records = new HashMap<>();
        /** Spares the look-up for nearly all records. */
        final BitSet filter = new BitSet(FILTER_BITS);

        Needs(int witnesses) {
            rowEvents = Stream.<Map<Long, Integer>>generate(HashMap::new)
                    .limit(witnesses)
                    .toList();
        }

        void add(Need need, List<Long> members) {
            for (int index = 0; index < members.size(); index++) {
                long member = members.get(index);
                long rank = (need.rank() + 1L) * (index + 1) - 1;
                if (TraceEvent.isRow(member)) {
                    // A record is whole only with all its lines.
                    rowEvents.get(need.witness()).merge(member, need.rank(), Math::min);
                } else if (rank < unitSize) {
                    filter.set(filterBit(member));
                    records.computeIfAbsent(member, first -> new TreeMap<>())
                            .computeIfAbsent(need.witness(), first -> new PriorityQueue<>())
                            .add((int) rank);
                }
            }
        }

        List<Need> metBy(long record) {
            List<Need> met = new ArrayList<>();
            for (long wanted : new long[] {record, TraceEvent.anyValue(record)}) {
                records.computeIfPresent(wanted, (same, byWitness) -> {
                    byWitness.forEach((witness, ranks) -> met.add(new Need(witness, ranks.remove())));
                    byWitness.values().removeIf(Collection::isEmpty);
                    return byWitness.isEmpty() ? null : byWitness;
                });
            }
            return met;
        }
    }
}
