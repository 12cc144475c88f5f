package io.github.mrmaven.worker.shake;

import io.github.mrmaven.worker.shake.RawRecords.Pair;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** What one job's mappers have written so far. */
final class MapOutputs {
    /** The checks compare every pair, and every triple through the pairs. */
    private static final int SAMPLE_SIZE = 200;

    private final Random random;
    private final List<Pair> sample = new ArrayList<>();
    private final Map<ByteBuffer, Integer> sampledKeys = new HashMap<>();
    private final Map<ByteBuffer, Integer> timesSpread = new HashMap<>();
    private final Map<String, Integer> taskNumbers = new HashMap<>();
    private long seen;
    private boolean taken;

    MapOutputs(Random random) {
        this.random = random;
    }

    /** Keeps a seeded sample, in which no key crowds out the others. */
    synchronized void sample(Object key, Object value, JobConf conf) throws IOException {
        long slot = sample.size() < SAMPLE_SIZE ? sample.size() : random.nextLong(seen + 1);
        seen++;
        if (slot >= SAMPLE_SIZE
                || key.getClass() != conf.getMapOutputKeyClass()
                || value.getClass() != conf.getMapOutputValueClass()) {
            return;
        }
        Pair record = new Pair(
                new Serialized(key.getClass(), conf).write(key), new Serialized(value.getClass(), conf).write(value));
        if (sampledKeys.merge(ByteBuffer.wrap(record.key), 1, Integer::sum) > SAMPLE_SIZE / 20) {
            return;
        }
        if (slot < sample.size()) {
            sample.set((int) slot, record);
        } else {
            sample.add(record);
        }
    }

    /** The sample, for the first caller only. */
    synchronized List<Pair> takeSample() {
        List<Pair> first = taken ? List.of() : List.copyOf(sample);
        taken = true;
        return first;
    }

    /**
     * A partition for a key whose partitioner has been caught giving equal keys different ones. Which ones is then
     * chance, and this is the unluckiest draw.
     */
    synchronized int spread(Object key, boolean byKey, JobConf conf) throws IOException {
        int number = byKey
                ? timesSpread.merge(ByteBuffer.wrap(new Serialized(key.getClass(), conf).write(key)), 1, Integer::sum)
                : taskNumbers.computeIfAbsent(conf.get(MRJobConfig.TASK_ID), task -> taskNumbers.size());
        return number % conf.getNumReduceTasks();
    }
}
