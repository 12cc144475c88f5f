package io.github.mrmaven.worker.sample;

import io.github.mrmaven.worker.process.RunContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;

/** The probes that JaCoCo has put into the project's classes, numbered across all of them. */
public final class Probes {
    /** A class's probes. One that is {@code settled} stays set, and no longer counts as a hit. */
    @SuppressWarnings("ArrayRecordComponent") // JaCoCo writes into the array.
    private record Block(int first, boolean[] live, boolean[] settled) {}

    private final Map<Integer, Block> byFirst = new HashMap<>();
    private final BitSet cleared = new BitSet();
    private final List<Block> blocks = new CopyOnWriteArrayList<>();

    Probes() {}

    /** Instrumented classes call this. What they do outside a run's steps, as in staging, does not count. */
    public static boolean[] of(int first, int count) {
        Probes probes = RunContext.current().find(Probes.class);
        return probes == null ? new boolean[count] : probes.block(first, count).live();
    }

    private synchronized Block block(int first, int count) {
        return byFirst.computeIfAbsent(first, unknown -> {
            Block block = new Block(first, new boolean[count], new boolean[count]);
            blocks.add(block);
            return block;
        });
    }

    /** Runs for every record and every comparison of keys. */
    boolean anyHit() {
        for (Block block : blocks) {
            if (!Arrays.equals(block.live(), block.settled())) {
                return true;
            }
        }
        return false;
    }

    /** Passes on the probes that were hit since the last call. Those that the test does not settle can be hit again. */
    synchronized void collect(IntPredicate settles) {
        for (Block block : blocks) {
            for (int i = Arrays.mismatch(block.live(), block.settled()); i >= 0 && i < block.live().length; i++) {
                if (block.live()[i] && !block.settled()[i]) {
                    cleared.set(block.first() + i);
                    block.settled()[i] = settles.test(block.first() + i);
                    block.live()[i] = block.settled()[i];
                }
            }
        }
    }

    synchronized BitSet reached() {
        collect(probe -> true);
        return cleared;
    }
}
