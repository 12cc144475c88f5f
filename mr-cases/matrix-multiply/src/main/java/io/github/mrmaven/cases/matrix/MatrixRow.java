package io.github.mrmaven.cases.matrix;

import java.math.BigDecimal;
import java.util.SortedMap;
import java.util.TreeMap;

/** One line of a matrix: the row's number, and its cells by column. An absent cell is 0. */
record MatrixRow(int number, SortedMap<Integer, BigDecimal> cells) {
    static final String FORM = "row<TAB>column_value,column_value,... counted from 1";
    /** A product has every cell, so one stray column number must not make its rows endless. */
    static final int MAX_INDEX = 10_000_000;

    private static final int MAX_EXPONENT = 1000;

    /** Parses a line that is not blank. */
    static MatrixRow parse(String line) {
        if (line.indexOf(0) >= 0) {
            throw new IllegalArgumentException("NUL bytes mean UTF-16; save the file as UTF-8");
        }
        String text = line.strip();
        int numberEnd = 0;
        while (numberEnd < text.length() && !Character.isWhitespace(text.charAt(numberEnd))) {
            numberEnd++;
        }
        MatrixRow row = new MatrixRow(index(text.substring(0, numberEnd)), new TreeMap<>());
        if (numberEnd < text.length()) {
            for (String cell : text.substring(numberEnd).split(",", -1)) {
                row.add(cell);
            }
        }
        return row;
    }

    private void add(String cell) {
        int underscore = cell.indexOf('_');
        if (underscore < 0) {
            throw new IllegalArgumentException("the cell '" + cell.strip() + "' has no underscore");
        }
        int column = index(cell.substring(0, underscore).strip());
        if (cells.put(column, value(cell.substring(underscore + 1).strip())) != null) {
            throw new IllegalArgumentException("column " + column + " appears twice");
        }
    }

    private static int index(String text) {
        int index;
        try {
            index = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            index = 0;
        }
        if (index < 1 || index > MAX_INDEX) {
            throw new IllegalArgumentException("'" + text + "' is no row or column from 1 to " + MAX_INDEX);
        }
        return index;
    }

    private static BigDecimal value(String text) {
        BigDecimal value;
        try {
            value = new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is no number", e);
        }
        if (Math.abs((long) value.scale()) > MAX_EXPONENT) {
            throw new IllegalArgumentException("the exponent of '" + text + "' is beyond " + MAX_EXPONENT);
        }
        return value;
    }

    /** Appends a cell to those in {@code out}, without exponent or trailing zeros. */
    static void appendCell(StringBuilder out, int column, BigDecimal value) {
        out.append(out.length() == 0 ? "" : ",")
                .append(column)
                .append('_')
                .append(value.stripTrailingZeros().toPlainString());
    }
}
