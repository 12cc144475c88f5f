package io.github.mrmaven.golden;

import io.github.mrmaven.text.ByteText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Notices comparison options under which an output could hardly be wrong. */
public record IdleRules(GoldenFiles golden) {
    /** From here on a number matches its double. */
    private static final BigDecimal HUGE_TOLERANCE = new BigDecimal("0.5");

    private static final int SAMPLED_ROWS = 1000;

    public List<String> warnings() throws IOException {
        Rules rules = golden.rules();
        Pattern separator = rules.itemSeparator();
        List<String> warnings = new ArrayList<>();
        if (rules.tolerance() != null && rules.tolerance().compareTo(HUGE_TOLERANCE) >= 0) {
            warnings.add("The <tolerance> " + rules.tolerance()
                    + " is relative, so it lets a number double. Give a small one, such as 1e-9.");
        } else if (rules.tolerance() != null && letsAllBeZero(rules.tolerance().doubleValue())) {
            warnings.add(
                    "Below 1 the <tolerance> " + rules.tolerance()
                            + " is absolute, so it lets every decimal number of the golden files be 0. Give one that is far below those numbers.");
        }

        if (!rules.masks().isEmpty() && masksTakeMostRows()) {
            warnings.add(
                    "The <masks> leave nothing of most golden rows to compare. Narrow them to the part that varies.");
        } else if (separator != null && separatorTakesAllValues(separator)) {
            warnings.add(
                    "The <unorderedItemSeparator> leaves nothing of any golden value to compare. It is a regular expression: write \\. for a dot.");
        }
        Pattern keyEnd = rules.keySeparator();
        if (keyEnd != null && keyEnd.pattern().contains("\\\\") && someButNone(row -> true, keyEnd.asPredicate())) {
            warnings.add(
                    "The <keySeparator> matches no golden row, so keys count as values. In a POM, write each backslash once.");
        }
        return warnings;
    }

    /** In every dataset, for one may be all time stamps. A heading may escape them. */
    private boolean masksTakeMostRows() throws IOException {
        DatasetFolder folder = new DatasetFolder(golden.folder());
        boolean any = false;
        for (String name : folder.names()) {
            int content = 0;
            int emptied = 0;
            try (RowReader rows = open(folder, name)) {
                for (int row = 0; row < SAMPLED_ROWS && rows.next(); row++) {
                    if (hasContent(rows.text())) {
                        content++;
                        emptied += hasContent(RowShape.mask(rows.text(), golden.rules())) ? 0 : 1;
                    }
                }
            }
            if (content > 0 && 2 * emptied <= content) {
                return false;
            }
            any |= content > 0;
        }
        return any;
    }

    private RowReader open(DatasetFolder folder, String name) throws IOException {
        return new RowReader(Dataset.golden(folder, name, golden.rules(), golden.decoder()), golden.rules());
    }

    private boolean letsAllBeZero(double tolerance) throws IOException {
        return someButNone(row -> largestDecimal(row) > 0, row -> largestDecimal(row) > tolerance);
    }

    private double largestDecimal(String row) {
        return RowShape.of(row, golden.rules()).items().stream()
                .flatMap(item -> item.numbers().stream())
                .filter(number -> !number.isInteger())
                .mapToDouble(number -> Math.abs(number.value()))
                .max()
                .orElse(0);
    }

    private boolean separatorTakesAllValues(Pattern separator) throws IOException {
        UnaryOperator<String> value = row -> RowShape.value(row, golden.rules());
        return someButNone(
                row -> hasContent(value.apply(row)),
                row -> hasContent(separator.matcher(value.apply(row)).replaceAll("")));
    }

    /** Ends at the first golden row that the rules can fail on, so sound rules cost nothing. */
    private boolean someButNone(Predicate<String> worthComparing, Predicate<String> compared) throws IOException {
        DatasetFolder folder = new DatasetFolder(golden.folder());
        boolean anyContent = false;
        for (String name : folder.names()) {
            try (RowReader rows = open(folder, name)) {
                while (rows.next()) {
                    if (compared.test(rows.text())) {
                        return false;
                    }
                    anyContent |= worthComparing.test(rows.text());
                }
            }
        }
        return anyContent;
    }

    private static boolean hasContent(String text) {
        return text.codePoints()
                .anyMatch(letter -> Character.isLetterOrDigit(letter) || ByteText.isInvalidByte(letter));
    }
}
