package io.github.mrmaven.worker.shake;

import io.github.mrmaven.protocol.ShakeNotes.Contract;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.Words;
import io.github.mrmaven.worker.shake.RawRecords.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Checks a job's comparators on keys that its mappers really wrote. */
final class OrderContracts {
    private final JobConf conf;
    private final List<Pair> records;
    private final List<Object> keys = new ArrayList<>();
    private final BiConsumer<Contract, String> breaches;

    OrderContracts(JobConf conf, List<Pair> records, BiConsumer<Contract, String> breaches) throws IOException {
        this.conf = conf;
        this.records = records;
        this.breaches = breaches;
        Serialized serialized = new Serialized(conf.getMapOutputKeyClass(), conf);
        for (Pair record : records) {
            keys.add(serialized.read(record.key, null));
        }
    }

    void check() {
        RawComparator<?> sort = conf.getOutputKeyComparator();
        int[][] sorted = signs(sort);
        Optional<String> disorder = asymmetry(sorted).or(() -> intransitivity(sorted));
        disorder.ifPresent(example ->
                breaches.accept(Contract.CONSISTENT_ORDER, name(sort) + " is no consistent order: " + example));
        disagreement(sort, sorted)
                .ifPresent(
                        example -> breaches.accept(Contract.RAW_MATCHES_OBJECT, name(sort) + " compares " + example));
        if (disorder.isEmpty() && conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null) {
            RawComparator<?> grouping = conf.getOutputValueGroupingComparator();
            // Hadoop only ever asks a grouping comparator whether two neighbours are equal.
            brokenGroup(sorted, signs(grouping))
                    .ifPresent(example -> breaches.accept(
                            Contract.GROUPS_ARE_CONTIGUOUS,
                            name(grouping) + " disagrees with " + name(sort) + ": " + example));
        }
    }

    /** Without a comparator of its own, a key is compared by its compareTo. */
    private String name(RawComparator<?> comparator) {
        return comparator.getClass() == WritableComparator.class
                ? Words.simpleName(conf.getMapOutputKeyClass().getName()) + ".compareTo"
                : Words.simpleName(comparator.getClass().getName());
    }

    private int[][] signs(RawComparator<?> comparator) {
        Comparator<Pair> order = Pair.by(comparator);
        return records.stream()
                .map(left -> records.stream()
                        .mapToInt(right -> Integer.signum(order.compare(left, right)))
                        .toArray())
                .toArray(int[][]::new);
    }

    private Optional<String> asymmetry(int[][] signs) {
        return findPair((a, b) -> {
            if (signs[a][b] == -signs[b][a]) {
                return null;
            }
            return a.equals(b)
                    ? show(a) + " does not equal itself"
                    : relation(a, b, signs) + ", and also " + relation(b, a, signs);
        });
    }

    private Optional<String> intransitivity(int[][] signs) {
        return findPair((a, b) -> {
            for (int c = 0; c < signs.length && signs[a][b] <= 0; c++) {
                if (signs[b][c] <= 0 && signs[a][c] != Math.min(signs[a][b], signs[b][c])) {
                    return relation(a, b, signs) + " and " + relation(b, c, signs) + ", but " + relation(a, c, signs);
                }
            }
            return null;
        });
    }

    @SuppressWarnings("unchecked") // It is the comparator of these keys.
    private Optional<String> disagreement(RawComparator<?> comparator, int[][] raw) {
        Comparator<Object> objects = (Comparator<Object>) comparator;
        boolean comparesObjectsItself = conf.get(MRJobConfig.KEY_COMPARATOR) == null
                || !(comparator instanceof WritableComparator)
                || Arrays.stream(comparator.getClass().getMethods())
                        .filter(method -> method.getName().equals("compare") && method.getParameterCount() == 2)
                        .anyMatch(method ->
                                Thrown.isUserFrame(method.getDeclaringClass().getName()));
        // A job's own raw comparator that only inherits compareTo is meant to differ from it.
        if (!comparesObjectsItself || !Thrown.isUserFrame(comparator.getClass().getName())) {
            return Optional.empty();
        }
        try {
            return findPair((a, b) -> Integer.signum(objects.compare(keys.get(a), keys.get(b))) != raw[a][b]
                    ? "bytes as " + relation(a, b, raw) + ", but the objects otherwise"
                    : null);
        } catch (UnsupportedOperationException rawOnly) {
            return Optional.empty();
        }
    }

    private Optional<String> brokenGroup(int[][] sorted, int[][] grouped) {
        return findPair((a, b) -> {
            if (sorted[a][b] == 0 && grouped[a][b] != 0) {
                return show(a) + " and " + show(b) + " sort as equal, so they mix, but they are different groups";
            }
            for (int c = 0; c < sorted.length && grouped[a][b] == 0; c++) {
                if (sorted[a][c] < 0 && sorted[c][b] < 0 && grouped[a][c] != 0) {
                    return show(a) + " and " + show(b) + " are one group, but " + show(c) + " sorts between them";
                }
            }
            return null;
        });
    }

    private Optional<String> findPair(BiFunction<Integer, Integer, @Nullable String> example) {
        return IntStream.range(0, keys.size() * keys.size())
                .mapToObj(pair -> example.apply(pair / keys.size(), pair % keys.size()))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private String relation(int a, int b, int[][] signs) {
        return show(a) + " " + "<=>".charAt(signs[a][b] + 1) + " " + show(b);
    }

    private String show(int index) {
        return Contracts.show(keys.get(index), records.get(index).key);
    }
}
