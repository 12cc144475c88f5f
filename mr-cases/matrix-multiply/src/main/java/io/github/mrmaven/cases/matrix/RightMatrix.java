package io.github.mrmaven.cases.matrix;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The right matrix in memory, column by column, holding only the cells that its file names. */
final class RightMatrix {
    private static final Column ALL_ZERO = new Column(List.of(), List.of());

    /** The cells of a column. Rows are known by their slots. */
    private record Column(List<Integer> slots, List<BigDecimal> values) {}

    private final Map<Integer, Integer> slotOfRow = new HashMap<>();
    private final Map<Integer, Column> columns = new HashMap<>();
    private int width;

    /** Takes a row of the transpose. */
    void addColumn(MatrixRow transposed) {
        Column column =
                new Column(new ArrayList<>(), new ArrayList<>(transposed.cells().values()));
        for (Integer row : transposed.cells().keySet()) {
            column.slots().add(slotOfRow.computeIfAbsent(row, unused -> slotOfRow.size()));
        }
        columns.put(transposed.number(), column);
        width = Math.max(width, transposed.number());
    }

    /** Appends every cell of {@code left} times this matrix. BigDecimal keeps them exact; an int overflows early. */
    void multiply(MatrixRow left, StringBuilder product) {
        BigDecimal[] factors = new BigDecimal[slotOfRow.size()];
        left.cells().forEach((column, value) -> {
            Integer slot = slotOfRow.get(column);
            if (slot == null) {
                throw new IllegalArgumentException("column " + column + " has no row in the right matrix");
            }
            factors[slot] = value;
        });
        for (int number = 1; number <= width; number++) {
            Column column = columns.getOrDefault(number, ALL_ZERO);
            BigDecimal sum = BigDecimal.ZERO;
            for (int i = 0; i < column.slots().size(); i++) {
                BigDecimal factor = factors[column.slots().get(i)];
                if (factor != null) {
                    sum = sum.add(factor.multiply(column.values().get(i)));
                }
            }
            MatrixRow.appendCell(product, number, sum);
        }
    }
}
