package io.github.mrmaven.golden;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.github.mrmaven.text.ByteText;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds where two datasets differ without sorting them. Rows fall into buckets by hash, each of which keeps the sum of
 * its rows' hashes for either side. Equal multisets have equal sums. A sum, unlike an
 * exclusive or, notices a duplicate, and the seeds are fresh each time, so no data is unlucky twice.
 */
final class Buckets {
    private static final int MAX_BITS = 16;

    private final Rules rules;
    private final Hasher64 placing =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());
    private final Hasher64 weighing =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());
    /** Two sums a bucket: of the placing hashes, and of the weighing hashes. */
    private final long[] golden;

    private final long[] output;

    Buckets(Dataset expected, Dataset actual, Rules rules) throws IOException {
        this.rules = rules;
        List<long[]> sums = Dataset.both(expected, actual, this::sums);
        golden = sums.get(0);
        output = sums.get(1);
    }

    boolean allBalance() {
        return Arrays.equals(golden, output);
    }

    /**
     * The rows of buckets that don't balance. Rows that could match get the same sort key, and rows with the same key
     * the same odd rank. A row without a key has an even one.
     */
    SortedRows.Source suspects(RowReader rows) {
        return () -> {
            while (rows.next()) {
                byte[] skeleton = rules.isLiteral() ? Row.BY_HEAD : skeleton(rows);
                long place = rules.isLiteral()
                        ? placing.hashBytesToLong(rows.buffer(), rows.start(), rows.length())
                        : placing.hashBytesToLong(skeleton);
                int bucket = bucket(place);
                if (golden[bucket] != output[bucket] || golden[bucket + 1] != output[bucket + 1]) {
                    long rank = rank(rows, place);
                    return rules.isLiteral()
                            ? rows.keep(rank)
                            : rows.keep(rank, Row.boundedKey(skeleton, 0, skeleton.length));
                }
            }
            return null;
        };
    }

    private long rank(RowReader rows, long place) {
        int length = rules.isLiteral() ? Math.min(rows.length(), Row.HEAD_BYTES) : rows.length();
        if (rules.keySeparator() == null && rules.masks().isEmpty()) {
            for (int i = 0; i < length; i++) {
                if (rows.buffer()[rows.start() + i] == '\t') {
                    return placing.hashBytesToLong(rows.buffer(), rows.start(), i) | 1;
                }
            }
            return place & ~1L;
        }
        String key = RowShape.key(ByteText.decode(rows.buffer(), rows.start(), length), rules);
        return key.isEmpty() ? place & ~1L : placing.hashCharsToLong(key) | 1;
    }

    static boolean hasKey(Row suspect) {
        return (suspect.rank & 1) == 1;
    }

    private long[] sums(Dataset dataset) throws IOException {
        long[] sums = new long[2 << MAX_BITS];
        try (RowReader rows = new RowReader(dataset, rules)) {
            while (rows.next()) {
                long place;
                long weight;
                if (rules.isLiteral()) {
                    place = placing.hashBytesToLong(rows.buffer(), rows.start(), rows.length());
                    weight = weighing.hashBytesToLong(rows.buffer(), rows.start(), rows.length());
                } else {
                    byte[] skeleton = skeleton(rows);
                    place = placing.hashBytesToLong(skeleton);
                    // Under a tolerance a skeleton lacks the numbers, so only equal text proves a match.
                    weight = rules.tolerance() == null
                            ? weighing.hashBytesToLong(skeleton)
                            : weighing.hashBytesToLong(rows.buffer(), rows.start(), rows.length());
                }
                sums[bucket(place)] += place;
                sums[bucket(place) + 1] += weight;
            }
        }
        return sums;
    }

    private byte[] skeleton(RowReader rows) {
        return RowShape.bytes(RowShape.of(rows.text(), rules).skeleton());
    }

    private static int bucket(long hash) {
        return (int) (hash >>> (Long.SIZE - MAX_BITS)) * 2;
    }
}
