package io.github.mrmaven.worker.shake;

import io.github.mrmaven.protocol.ShakeKind;
import io.github.mrmaven.protocol.ShakeNotes.Breach;
import io.github.mrmaven.protocol.ShakeNotes.Contract;
import io.github.mrmaven.text.Visible;
import io.github.mrmaven.text.Words;
import io.github.mrmaven.worker.shake.RawRecords.Pair;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;

/** Checks what Hadoop relies on in a job's keys, values and partitioner, on a sample of its map output. */
final class Contracts {
    private static final List<Integer> REDUCER_COUNTS = List.of(2, 3, 5, 7);
    /** With this many partitions, two identity hashes all but never agree. */
    private static final int MANY_PARTITIONS = 1_000_003;

    private static final int SHOWN_CHARS = 60;

    private final JobConf taskConf;
    private final List<Pair> records;
    private final Shaking shaking = Shaking.active();

    private Contracts(JobConf taskConf, List<Pair> records) {
        this.taskConf = taskConf;
        this.records = records;
    }

    /** Called as a job's first reducer starts: all maps are done, and its cached files are still linked. */
    static void checkOnce(JobConf taskConf) {
        List<Pair> records = Shaking.active().mapOutputs(taskConf).takeSample();
        if (records.isEmpty()) {
            return;
        }
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try {
            new Contracts(taskConf, records).check();
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private interface Check {
        void run() throws IOException;
    }

    private void check() {
        // The checks call the user's code, which must not disturb the static state of the job itself.
        JobConf conf = inAnotherJvm();
        List<Check> checks = List.of(
                () -> new OrderContracts(conf, records, (contract, text) -> breach(contract, 0, text)).check(),
                () -> checkRoundTrip(new Serialized(conf.getMapOutputKeyClass(), conf), record -> record.key),
                () -> checkRoundTrip(new Serialized(conf.getMapOutputValueClass(), conf), record -> record.value),
                () -> Container.withTaskProperties(true, conf, () -> {
                    checkPartitions(conf);
                    return true;
                }));
        shaking.tookEffect(ShakeKind.CONTRACTS);
        for (Check check : checks) {
            try {
                check.run();
            } catch (IOException | RuntimeException | LinkageError e) {
                // It needs the driver's static state, or throws on some pair; the other kinds show either.
                System.out.println("A contract could not be checked: " + e);
                shaking.leftGap(ShakeKind.CONTRACTS);
            }
        }
    }

    private JobConf inAnotherJvm() {
        JobConf conf = new JobConf(taskConf);
        ProjectLoaders.isolate(conf);
        return conf;
    }

    private void breach(Contract contract, int reducers, String description) {
        shaking.breached(new Breach(contract, Shaking.jobNumber(taskConf), reducers, description));
    }

    /** Hadoop reads every record of a task into one instance. */
    private void checkRoundTrip(Serialized type, Function<Pair, byte[]> part) throws IOException {
        for (int i = 0; type.isUsers() && i < records.size(); i++) {
            byte[] bytes = part.apply(records.get(i));
            for (Pair before :
                    List.of(records.get((i + 1) % records.size()), records.get(0), records.get(records.size() / 2))) {
                Object fresh = type.read(bytes, null);
                Object used = type.read(bytes, type.read(part.apply(before), null));
                boolean textDiffers = hasOwnText(fresh)
                        && fresh.toString().equals(type.read(bytes, null).toString())
                        && !fresh.toString().equals(used.toString());
                // A set may come back in another order, so only a change of length proves a loss in a new instance.
                if (type.write(fresh).length != bytes.length
                        || !Arrays.equals(type.write(used), type.write(fresh))
                        || textDiffers) {
                    breach(
                            Contract.ROUND_TRIP,
                            0,
                            type.typeName() + ".readFields does not restore what write wrote: " + show(fresh, bytes)
                                    + " read into a used instance is " + show(used, type.write(used))
                                    + ". It must reset every field");
                    return;
                }
            }
        }
    }

    private void checkPartitions(JobConf conf) throws IOException {
        JobConf other = inAnotherJvm();
        String name = Words.simpleName(conf.get(
                        conf.getUseNewMapper() ? MRJobConfig.PARTITIONER_CLASS_ATTR : "mapred.partitioner.class",
                        conf.getMapOutputKeyClass().getName() + "#hashCode"))
                .replace('#', '.');
        Serialized keys = new Serialized(conf.getMapOutputKeyClass(), conf);
        List<Integer> counts = conf.getNumReduceTasks() > 1 ? List.of(conf.getNumReduceTasks()) : REDUCER_COUNTS;
        Stream<Integer> many = copesWithMany(conf) ? Stream.of(MANY_PARTITIONS) : Stream.empty();
        for (int reducers : Stream.concat(many, counts.stream()).toList()) {
            int at = Arrays.mismatch(partitions(conf, reducers), partitions(other, reducers));
            if (at >= 0) {
                breach(
                        Contract.PARTITION_IS_STABLE,
                        0,
                        name + " gives the key " + show(keys.read(records.get(at).key, null), records.get(at).key)
                                + " another partition in another task or JVM. Does it use the hashCode of Object, an array or an enum?");
                return;
            }
        }
        Comparator<Pair> grouping = Pair.by(conf.getOutputValueGroupingComparator());
        for (int reducers : counts) {
            int[] partitions = partitions(conf, reducers);
            for (int pair = 0; pair < records.size() * records.size(); pair++) {
                Pair left = records.get(pair / records.size());
                Pair right = records.get(pair % records.size());
                if (partitions[pair / records.size()] != partitions[pair % records.size()]
                        && grouping.compare(left, right) == 0) {
                    breach(
                            Contract.GROUP_HAS_ONE_PARTITION,
                            reducers,
                            name + " sends " + show(keys.read(left.key, null), left.key) + " and "
                                    + show(keys.read(right.key, null), right.key)
                                    + ", which are one group, to different reducers out of " + reducers);
                    return;
                }
            }
        }
    }

    /** A partitioner by ranges need not. */
    private boolean copesWithMany(JobConf conf) throws IOException {
        try {
            partitions(conf, MANY_PARTITIONS);
            return true;
        } catch (RuntimeException tooMany) {
            return false;
        }
    }

    /** Of new instances of every sampled record, by a new partitioner. */
    @SuppressWarnings("unchecked") // It is the partitioner of these keys and values.
    private int[] partitions(JobConf conf, int reducers) throws IOException {
        Class<?> type = conf.getUseNewMapper()
                ? conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class)
                : conf.getPartitionerClass();
        Object partitioner = ReflectionUtils.newInstance(type, conf);
        Serialized keys = new Serialized(conf.getMapOutputKeyClass(), conf);
        Serialized values = new Serialized(conf.getMapOutputValueClass(), conf);
        int[] partitions = new int[records.size()];
        for (int i = 0; i < partitions.length; i++) {
            Object key = keys.read(records.get(i).key, null);
            Object value = values.read(records.get(i).value, null);
            partitions[i] = conf.getUseNewMapper()
                    ? ((Partitioner<Object, Object>) partitioner).getPartition(key, value, reducers)
                    : ((org.apache.hadoop.mapred.Partitioner<Object, Object>) partitioner)
                            .getPartition(key, value, reducers);
        }
        return partitions;
    }

    private static boolean hasOwnText(Object datum) {
        return !datum.toString().equals(datum.getClass().getName() + "@" + Integer.toHexString(datum.hashCode()));
    }

    static String show(Object datum, byte[] bytes) {
        String text =
                hasOwnText(datum) ? datum.toString() : "bytes " + HexFormat.of().formatHex(bytes);
        return "[" + Visible.row(Words.abbreviate(text, SHOWN_CHARS)) + "]";
    }
}
