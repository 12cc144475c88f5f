package io.github.mrmaven.golden;

import java.util.ArrayList;
import java.util.List;

/** Takes the rows without a partner, key after key. A missing and an unexpected row of one key are one changed row. */
final class UnpairedRows {
    private static final int SAMPLES = DiffCollector.SAMPLES_PER_KIND;
    private static final int MOST_HELD = 1000;

    /** Of a key with very many rows, only the first and the last few stay. */
    private static final class Side {
        final List<Row> rows = new ArrayList<>();
        long count;

        void add(Row row) {
            rows.add(row);
            count++;
            if (rows.size() == MOST_HELD) {
                rows.sort(Row.FILE_ORDER);
                rows.subList(SAMPLES, MOST_HELD - SAMPLES).clear();
            }
        }
    }

    private final DiffCollector diff;
    private final Side golden = new Side();
    private final Side output = new Side();
    private long rank;

    UnpairedRows(DiffCollector diff) {
        this.diff = diff;
    }

    void missing(Row row) {
        add(golden, row);
    }

    void unexpected(Row row) {
        add(output, row);
    }

    private void add(Side side, Row row) {
        if (row.rank != rank) {
            endKey();
            rank = row.rank;
        }
        side.add(row);
    }

    /** Must also be called after the last row. */
    void endKey() {
        golden.rows.sort(Row.FILE_ORDER);
        output.rows.sort(Row.FILE_ORDER);
        long changed =
                golden.count > 0 && Buckets.hasKey(golden.rows.get(0)) ? Math.min(golden.count, output.count) : 0;
        int shown = (int) Math.min(changed, SAMPLES);
        for (int i = 0; i < shown; i++) {
            diff.changed(golden.rows.get(i), output.rows.get(i));
        }
        diff.countUnshown(Mismatch.Kind.CHANGED, changed - shown);
        endSide(golden, changed, Mismatch.Kind.MISSING);
        endSide(output, changed, Mismatch.Kind.UNEXPECTED);
    }

    private void endSide(Side side, long changed, Mismatch.Kind kind) {
        long rest = side.count - changed;
        int from = (int) Math.max(Math.min(changed, SAMPLES), side.rows.size() - rest);
        for (int i = from; i < side.rows.size(); i++) {
            diff.alone(kind, side.rows.get(i));
        }
        diff.countUnshown(kind, rest - (side.rows.size() - from));
        side.rows.clear();
        side.count = 0;
    }
}
