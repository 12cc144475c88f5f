package io.github.mrmaven.cases.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixRowTest {
    @Test
    void spacesAndTheOrderOfCellsChangeNothing() {
        MatrixRow row = MatrixRow.parse(" 3 \t 10_-1.5 , 2 _ 4 ");

        assertEquals(3, row.number());
        assertEquals(Map.of(2, new BigDecimal("4"), 10, new BigDecimal("-1.5")), row.cells());
    }

    @Test
    void aNumberAloneIsARowOfZeros() {
        assertEquals(Map.of(), MatrixRow.parse("7").cells());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0\t1_1",
                "1\t0_1",
                "1\t1_1,1_2",
                "1\t1_1,5",
                "1\t1_x",
                "1\t1_1 2_2",
                "row\t1_1",
                "1\t1_1e999999999"
            })
    void anythingElseIsRefused(String line) {
        assertThrows(IllegalArgumentException.class, () -> MatrixRow.parse(line));
    }

    @Test
    void cellsPrintWithoutExponentOrTrailingZeros() {
        StringBuilder cells = new StringBuilder();
        MatrixRow.parse("1\t1_1e2,2_0.50,3_-0.0,4_1e-7")
                .cells()
                .forEach((column, value) -> MatrixRow.appendCell(cells, column, value));

        assertEquals("1_100,2_0.5,3_0,4_0.0000001", cells.toString());
    }
}
