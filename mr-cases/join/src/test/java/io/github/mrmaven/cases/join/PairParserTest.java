package io.github.mrmaven.cases.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairParserTest {
    private final Text first = new Text();
    private final Text second = new Text();

    @Test
    void blanksAroundFieldsGoAndThoseInsideStay() {
        assertTrue(PairParser.parse(new Text(" Mary Ann 李 \t\t 00001 \t"), first, second));

        assertEquals("Mary Ann 李", first.toString());
        assertEquals("00001", second.toString());
    }

    @Test
    void skipsBlankLines() {
        assertFalse(PairParser.parse(new Text(" \t "), first, second));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Jenny 00001", "Jenny\t", "\t00001", "a\tb\tc", "Jenny\t\"00001\"", "J\0\t\0" + "1\0"})
    void anythingButTwoFieldsIsRefused(String line) {
        assertThrows(IllegalArgumentException.class, () -> PairParser.parse(new Text(line), first, second));
    }
}
