package io.github.mrmaven.golden;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** Decides which numbers and rows match under a tolerance, and pairs rows one to one. */
final class Tolerance {
    /** Far above the rounding error of the few double operations below. */
    private static final double ROUNDING_MARGIN = 1e-14;

    private static final MathContext PRECISION = new MathContext(100);

    private final BigDecimal exact;
    private final double approximate;

    Tolerance(BigDecimal tolerance) {
        exact = tolerance;
        approximate = tolerance.doubleValue();
    }

    boolean matches(RowShape expected, RowShape actual) {
        return expected.skeleton().equals(actual.skeleton()) && itemsMatch(expected, actual);
    }

    /** Pairs as many rows as possible; all of them have the same skeleton. */
    Pairing<RowShape> pair(List<RowShape> expected, List<RowShape> actual) {
        return new Pairing<>(expected, actual, Tolerance::coordinates, this::reach, this::itemsMatch);
    }

    private boolean itemsMatch(RowShape expected, RowShape actual) {
        List<RowShape.Item> items = expected.items();
        int start = 0;
        while (start < items.size()) {
            int end = start + 1;
            while (end < items.size()
                    && items.get(end).skeleton().equals(items.get(start).skeleton())) {
                end++;
            }
            if (!allPair(items.subList(start, end), actual.items().subList(start, end))) {
                return false;
            }
            start = end;
        }
        return true;
    }

    private boolean allPair(List<RowShape.Item> expected, List<RowShape.Item> actual) {
        if (expected.size() == 1) {
            return numbersMatch(expected.get(0), actual.get(0));
        }
        return new Pairing<>(expected, actual, Tolerance::values, this::reach, this::numbersMatch).isComplete();
    }

    private boolean numbersMatch(RowShape.Item expected, RowShape.Item actual) {
        for (int i = 0; i < expected.numbers().size(); i++) {
            if (!isClose(expected.numbers().get(i), actual.numbers().get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean isClose(Numeral a, Numeral b) {
        if (a.text().equals(b.text())) {
            return true;
        }
        double scale = Math.max(1, Math.max(Math.abs(a.value()), Math.abs(b.value())));
        if ((a.isInteger() && b.isInteger()) || Double.isInfinite(scale)) {
            return false;
        }
        double excess = Math.abs(a.value() / scale - b.value() / scale) - approximate;
        if (Math.abs(excess) > ROUNDING_MARGIN) {
            return excess < 0;
        }
        // On the boundary only decimal arithmetic gives the answer that the user works out by hand.
        BigDecimal x = new BigDecimal(a.text());
        BigDecimal y = new BigDecimal(b.text());
        BigDecimal allowed = exact.multiply(BigDecimal.ONE.max(x.abs()).max(y.abs()));
        return x.subtract(y, PRECISION).abs().compareTo(allowed) <= 0;
    }

    /** No number further than this from {@code value} can match it. */
    private double reach(double value) {
        double widened = approximate + ROUNDING_MARGIN;
        return widened >= 1 ? Double.POSITIVE_INFINITY : widened * Math.max(1, Math.abs(value)) / (1 - widened);
    }

    private static double[] values(RowShape.Item item) {
        return item.numbers().stream().mapToDouble(Numeral::value).toArray();
    }

    /** Unordered items have no positions, but if two rows match then so do their numbers in sorted order. */
    private static double[] coordinates(RowShape row) {
        if (row.items().size() == 1) {
            return values(row.items().get(0));
        }
        return row.items().stream()
                .flatMapToDouble(item -> Arrays.stream(values(item)))
                .sorted()
                .toArray();
    }
}
