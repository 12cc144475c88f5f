package io.github.mrmaven.cases.multimatrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FactorTest {
    private static Factor factor(Map<Integer, String> rows) {
        Factor factor = new Factor();
        rows.forEach(
                (number, row) -> factor.addRow(number, DoubleVector.valueOf(row).values()));
        factor.requireComplete();
        return factor;
    }

    @Test
    void multipliesAColumn() {
        DoubleVector product = new DoubleVector();

        factor(Map.of(0, "1, 2", 1, "3,4e0")).multiply(0.5, new double[] {2, 2}, product);

        assertEquals("3.0,7.0", product.toString());
    }

    @Test
    void rowsMustFit() {
        assertThrows(IllegalArgumentException.class, () -> factor(Map.of(0, "1,2", 2, "3,4")));
        assertThrows(IllegalArgumentException.class, () -> factor(Map.of(0, "1,2", 1, "3")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1,,2", "1 2", "NaN", "1d", "1e999"})
    void onlyFiniteNumbersMakeAVector(String text) {
        assertThrows(IllegalArgumentException.class, () -> DoubleVector.valueOf(text));
    }
}
