package io.github.mrmaven.golden;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;

/** Compares two datasets row by row, for {@code order=exact}. */
record OrderedComparison(Dataset expected, Dataset actual, Rules rules, Path scratch) {
    void into(DiffCollector diff) throws IOException {
        Row golden;
        Row output;
        try (RowReader left = new RowReader(expected, rules);
                RowReader right = new RowReader(actual, rules)) {
            boolean hasLeft;
            boolean hasRight;
            do {
                hasLeft = left.next();
                hasRight = right.next();
            } while (hasLeft && hasRight && match(left, right));
            if (!hasLeft && !hasRight) {
                return;
            }
            golden = hasLeft ? left.keep() : null;
            output = hasRight ? right.keep() : null;
        }
        // One inserted row shifts all that follow; as multisets the two show just that row.
        new UnorderedComparison(expected, actual, rules, scratch).into(diff);
        if (diff.isEmpty()) {
            diff.outOfOrder(requireNonNull(golden), requireNonNull(output));
        }
    }

    private boolean match(RowReader left, RowReader right) {
        if (left.hasSameBytes(right)) {
            return true;
        }
        if (rules.isLiteral()) {
            return false;
        }
        RowShape golden = RowShape.of(left.text(), rules);
        RowShape output = RowShape.of(right.text(), rules);
        return rules.tolerance() == null
                ? golden.skeleton().equals(output.skeleton())
                : new Tolerance(rules.tolerance()).matches(golden, output);
    }
}
