package io.github.mrmaven.golden;

/** A number as a row spells it. */
record Numeral(String text, double value, boolean isInteger) {
    static Numeral of(String text) {
        boolean isInteger = text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
        return new Numeral(text, Double.parseDouble(text), isInteger);
    }
}
