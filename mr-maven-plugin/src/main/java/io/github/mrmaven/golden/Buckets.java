package io.github.mrmaven.golden;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds where two datasets differ without sorting them. Rows fall into buckets by hash, each of which keeps the sum of
 * its golden rows' hashes less that of its output rows'. Equal multisets leave all sums at zero. A sum, unlike an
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
    private final long[] sums = new long[2 << MAX_BITS];

    Buckets(Dataset expected, Dataset actual, Rules rules) throws IOException {
        this.rules = rules;
        add(expected, 1);
        add(actual, -1);
    }

    boolean allBalance() {
        // All are equal to their neighbours. A loop would be interpreted, once for every scenario.
        return sums[0] == 0 && Arrays.equals(sums, 0, sums.length - 1, sums, 1, sums.length);
    }

    /** The rows of buckets that don't balance. Rows that could match get the same sort key. */
    SortedRows.Source suspects(RowReader rows) {
        return () -> {
            while (rows.next()) {
                byte[] bytes = rules.isLiteral() ? rows.buffer() : skeleton(rows);
                int start = rules.isLiteral() ? rows.start() : 0;
                int length = rules.isLiteral() ? rows.length() : bytes.length;
                int bucket = bucket(placing.hashBytesToLong(bytes, start, length));
                if (sums[bucket] != 0 || sums[bucket + 1] != 0) {
                    return rows.keep(Row.boundedKey(bytes, start, length));
                }
            }
            return null;
        };
    }

    private void add(Dataset dataset, int sign) throws IOException {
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
                sums[bucket(place)] += sign * place;
                sums[bucket(place) + 1] += sign * weight;
            }
        }
    }

    private byte[] skeleton(RowReader rows) {
        return RowShape.bytes(RowShape.of(rows.text(), rules).skeleton());
    }

    private static int bucket(long hash) {
        return (int) (hash >>> (Long.SIZE - MAX_BITS)) * 2;
    }
}
