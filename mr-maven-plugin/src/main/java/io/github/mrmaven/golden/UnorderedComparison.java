package io.github.mrmaven.golden;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compares two datasets as multisets of rows, in bounded memory. */
record UnorderedComparison(Dataset expected, Dataset actual, Rules rules, Path scratch) {
    /** Rows that differ only in their numbers must be in memory together to be paired. */
    private static final int MAX_GROUP_ROWS = 100_000;

    private static final int MAX_GROUP_MIB = 8;

    /** Gives every row without a partner to {@code diff}. */
    void into(DiffCollector diff) throws IOException {
        Buckets buckets = new Buckets(expected, actual, rules);
        if (buckets.allBalance()) {
            return;
        }
        UnpairedRows unpaired = new UnpairedRows(diff);
        List<SortedRows> sides = Dataset.both(expected, actual, side -> suspects(side, buckets));
        try (SortedRows golden = sides.get(0);
                SortedRows output = sides.get(1)) {
            for (Row group = SortedRows.smallest(golden, output);
                    group != null;
                    group = SortedRows.smallest(golden, output)) {
                if (rules.tolerance() == null) {
                    cancelEqualRows(group, golden, output, unpaired);
                } else {
                    pairCloseRows(takeGroup(golden, group, expected), takeGroup(output, group, actual), unpaired);
                }
            }
        }
        unpaired.endKey();
    }

    private SortedRows suspects(Dataset dataset, Buckets buckets) throws IOException {
        try (RowReader rows = new RowReader(dataset, rules)) {
            return new SortedRows(buckets.suspects(rows), scratch);
        }
    }

    private static void cancelEqualRows(Row group, SortedRows golden, SortedRows output, UnpairedRows unpaired) {
        while (golden.nextHasKeyOf(group) && output.nextHasKeyOf(group)) {
            golden.take();
            output.take();
        }
        while (golden.nextHasKeyOf(group)) {
            unpaired.missing(golden.take());
        }
        while (output.nextHasKeyOf(group)) {
            unpaired.unexpected(output.take());
        }
    }

    private static List<Row> takeGroup(SortedRows rows, Row group, Dataset dataset) {
        List<Row> taken = new ArrayList<>();
        long bytes = 0;
        while (rows.nextHasKeyOf(group)) {
            Row row = rows.take();
            taken.add(row);
            bytes += row.length;
            if (taken.size() > MAX_GROUP_ROWS || bytes > MAX_GROUP_MIB << 20) {
                throw new UserError("More than " + Words.number(MAX_GROUP_ROWS) + " rows, or " + MAX_GROUP_MIB
                        + " MiB, have the key of " + taken.get(0).place(dataset) + " and differ only in their numbers:"
                        + " too many to pair under a tolerance. Set a <keySeparator> that gives the rows their own"
                        + " keys, or <order>exact</order>.");
            }
        }
        return taken;
    }

    private void pairCloseRows(List<Row> golden, List<Row> output, UnpairedRows unpaired) throws IOException {
        Tolerance tolerance = new Tolerance(requireNonNull(rules.tolerance()));
        List<RowShape> goldenShapes = shapes(golden, expected);
        List<RowShape> outputShapes = shapes(output, actual);
        if (golden.size() == 1 && output.size() == 1 && tolerance.matches(goldenShapes.get(0), outputShapes.get(0))) {
            return;
        }
        Pairing<RowShape> pairing = tolerance.pair(goldenShapes, outputShapes);
        for (int index : pairing.unpairedLeft()) {
            unpaired.missing(golden.get(index));
        }
        for (int index : pairing.unpairedRight()) {
            unpaired.unexpected(output.get(index));
        }
    }

    private List<RowShape> shapes(List<Row> rows, Dataset dataset) throws IOException {
        List<RowShape> shapes = new ArrayList<>(rows.size());
        for (Row row : rows) {
            shapes.add(RowShape.of(row.text(dataset), rules));
        }
        return shapes;
    }
}
