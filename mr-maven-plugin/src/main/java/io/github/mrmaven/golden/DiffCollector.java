package io.github.mrmaven.golden;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.golden.Mismatch.Kind;
import io.github.mrmaven.text.ByteText;
import io.github.mrmaven.text.Visible;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts the differing rows of a dataset and keeps the first few of each kind. */
final class DiffCollector {
    static final int SAMPLES_PER_KIND = 10;
    private static final int SHOWN_BYTES = 200;
    private static final int BYTES_BEFORE_A_DIFFERENCE = 60;

    private record Difference(
            @Nullable Row golden, @Nullable Row output) {
        Row located() {
            return golden != null ? golden : requireNonNull(output);
        }
    }

    private final Dataset expected;
    private final Dataset actual;
    private final long[] counts = new long[Kind.values().length];
    private final Map<Kind, NavigableSet<Difference>> firstFew = new EnumMap<>(Kind.class);

    DiffCollector(Dataset expected, Dataset actual) {
        this.expected = expected;
        this.actual = actual;
    }

    /** A missing or an unexpected row. */
    void alone(Kind kind, Row row) {
        add(kind, kind == Kind.MISSING ? new Difference(row, null) : new Difference(null, row));
    }

    @SuppressWarnings("EnumOrdinal")
    void countUnshown(Kind kind, long rows) {
        counts[kind.ordinal()] += rows;
    }

    void changed(Row golden, Row output) {
        add(Kind.CHANGED, new Difference(golden, output));
    }

    void outOfOrder(Row golden, Row output) {
        add(Kind.MISPLACED, new Difference(golden, output));
    }

    boolean isEmpty() {
        return firstFew.isEmpty();
    }

    @SuppressWarnings("EnumOrdinal") // Counted once a differing row, of which there may be millions.
    private void add(Kind kind, Difference difference) {
        counts[kind.ordinal()]++;
        NavigableSet<Difference> kept = firstFew.computeIfAbsent(
                kind, unused -> new TreeSet<>(Comparator.comparing(Difference::located, Row.FILE_ORDER)));
        if (kept.size() < SAMPLES_PER_KIND
                || Row.FILE_ORDER.compare(difference.located(), kept.last().located()) < 0) {
            kept.add(difference);
        }
        if (kept.size() > SAMPLES_PER_KIND) {
            kept.pollLast();
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private long count(Kind kind) {
        return counts[kind.ordinal()];
    }

    Mismatch toMismatch(String dataset) throws IOException {
        List<Mismatch.Sample> samples = new ArrayList<>();
        List<String> goldenRows = new ArrayList<>();
        List<String> outputRows = new ArrayList<>();
        for (Map.Entry<Kind, NavigableSet<Difference>> kind : firstFew.entrySet()) {
            for (Difference difference : kind.getValue()) {
                samples.add(sample(kind.getKey(), difference));
                Optional.ofNullable(difference.golden()).ifPresent(row -> goldenRows.add(ByteText.decode(row.head)));
                Optional.ofNullable(difference.output()).ifPresent(row -> outputRows.add(ByteText.decode(row.head)));
            }
        }
        if (count(Kind.MISPLACED) > 0) {
            return new Mismatch(dataset, "the rows are in another order", 0, 0, 0, samples, List.of(Hints.ONLY_ORDER));
        }
        long missing = count(Kind.MISSING);
        long unexpected = count(Kind.UNEXPECTED);
        long changed = count(Kind.CHANGED);
        String summary = Words.number(missing) + " missing, " + Words.number(unexpected) + " unexpected, "
                + Words.number(changed) + " changed";
        return new Mismatch(
                dataset, summary, missing, unexpected, changed, samples, new Hints(goldenRows, outputRows).all());
    }

    private Mismatch.Sample sample(Kind kind, Difference difference) throws IOException {
        Row golden = difference.golden();
        Row output = difference.output();
        long from = 0;
        if (golden != null && output != null) {
            try (InputStream left = golden.content(expected);
                    InputStream right = output.content(actual)) {
                long at = ByteComparison.firstDifference(left, right);
                from = at < SHOWN_BYTES - BYTES_BEFORE_A_DIFFERENCE ? 0 : at - BYTES_BEFORE_A_DIFFERENCE;
            }
        }
        return new Mismatch.Sample(
                kind,
                difference.located().place(golden != null ? expected : actual),
                golden == null ? null : excerpt(golden, expected, from),
                output == null ? null : excerpt(output, actual, from));
    }

    private static String excerpt(Row row, Dataset dataset, long from) throws IOException {
        if (row.length == 0) {
            return "(a blank line)";
        }
        try (InputStream content = row.content(dataset)) {
            content.skipNBytes(from);
            String text = ByteText.decode(content.readNBytes(SHOWN_BYTES));
            return Visible.row((from > 0 ? "…" : "") + text + (from + SHOWN_BYTES < row.length ? "…" : ""));
        }
    }
}
