package io.github.mrmaven.golden;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The golden files of one output. The {@code scratch} is an existing folder for sorting on disk. */
public record GoldenFiles(Path folder, Rules rules, Decoder decoder, Path scratch) {
    /** Every dataset in which the output differs; none if it matches. */
    public List<Mismatch> compareWith(Path outputFolder) throws IOException {
        DatasetFolder golden = new DatasetFolder(folder);
        DatasetFolder output = new DatasetFolder(outputFolder);
        List<Mismatch> mismatches = new ArrayList<>();
        for (String name : union(golden, output)) {
            compare(name, Dataset.golden(golden, name, rules, decoder), Dataset.output(output, name, rules, decoder))
                    .map(mismatch -> hintAtNames(mismatch, golden, output))
                    .ifPresent(mismatches::add);
        }
        return mismatches;
    }

    /**
     * Compares two outputs of one job, the one in {@link #folder} being the reference. Hints about editors don't apply.
     *
     * @param rowsMoved rows may be in other part files, so the order of a dataset that has several means nothing. Raw
     *     bytes have no rows, so then only their counts compare.
     */
    public List<Mismatch> compareRuns(Path outputFolder, boolean rowsMoved) throws IOException {
        DatasetFolder reference = new DatasetFolder(folder);
        DatasetFolder output = new DatasetFolder(outputFolder);
        List<Mismatch> mismatches = new ArrayList<>();
        for (String name : union(reference, output)) {
            Dataset expected = Dataset.output(reference, name, rules, decoder);
            Dataset actual = Dataset.output(output, name, rules, decoder);
            boolean spread = rowsMoved
                    && Math.max(expected.parts().size(), actual.parts().size()) > 1;
            GoldenFiles judge = spread ? new GoldenFiles(folder, rules.inAnyOrder(), decoder, scratch) : this;
            if (!(spread && rules.format() == Rules.Format.BYTES && ByteComparison.haveSameBytes(expected, actual))) {
                judge.compare(name, expected, actual)
                        .map(mismatch -> mismatch.withHints(List.of()))
                        .ifPresent(mismatches::add);
            }
        }
        return mismatches;
    }

    /** Spares the sorting that only tells where two datasets differ. */
    boolean matches(String name, Dataset expected, Dataset actual) throws IOException {
        if (rules.format() != Rules.Format.BYTES && rules.tolerance() == null) {
            if (!new Buckets(expected, actual, rules).allBalance()) {
                return false;
            }
            if (rules.order() == Rules.Order.ANY) {
                return true;
            }
        }
        return (!expected.parts().isEmpty() || rules.format() == Rules.Format.BYTES || isEmpty(actual))
                && compare(name, expected, actual).isEmpty();
    }

    private boolean isEmpty(Dataset dataset) throws IOException {
        try (RowReader rows = new RowReader(dataset, rules)) {
            return !rows.next();
        }
    }

    private Optional<Mismatch> compare(String name, Dataset expected, Dataset actual) throws IOException {
        if (rules.format() == Rules.Format.BYTES) {
            return ByteComparison.compare(name, expected, actual);
        }
        DiffCollector diff = new DiffCollector(expected, actual);
        if (rules.order() == Rules.Order.EXACT) {
            new OrderedComparison(expected, actual, rules, scratch).into(diff);
        } else {
            new UnorderedComparison(expected, actual, rules, scratch).into(diff);
        }
        return diff.isEmpty() ? Optional.empty() : Optional.of(diff.toMismatch(name));
    }

    static SortedSet<String> union(DatasetFolder golden, DatasetFolder output) {
        SortedSet<String> names = new TreeSet<>(golden.names());
        names.addAll(output.names());
        return names;
    }

    String fileName(String dataset) {
        return DatasetNames.goldenFile(dataset, rules.format() == Rules.Format.BYTES ? ".bin" : ".txt");
    }

    private Mismatch hintAtNames(Mismatch mismatch, DatasetFolder golden, DatasetFolder output) {
        List<String> uncovered = output.names().stream()
                .filter(name -> !golden.names().contains(name))
                .map(this::fileName)
                .toList();
        if (output.names().contains(mismatch.dataset()) || uncovered.isEmpty()) {
            return mismatch;
        }
        String hint = "The output has no dataset of this name. Should the golden file be called "
                + String.join(" or ", uncovered) + "?";
        return mismatch.withHints(
                Stream.concat(mismatch.hints().stream(), Stream.of(hint)).toList());
    }
}
