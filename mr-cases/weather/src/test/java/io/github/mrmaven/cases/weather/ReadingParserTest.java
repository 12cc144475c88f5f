package io.github.mrmaven.cases.weather;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingParserTest {
    private final ReadingParser parser = new ReadingParser();
    private final Reading reading = new Reading();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1949-10-01 14:21:02\t34c|1949-10-1:34",
                "1949/10/1 14:21:02 34C|1949-10-1:34",
                "1949-10-01 14:21:02,34°C|1949-10-1:34",
                "' 1949-10-01T4:21 , +034 '|1949-10-1:34",
                "2000-02-29 00:00:00\t-3.50c|2000-2-29:-3.5",
                "2000-01-01 00:00:00\t-0c|2000-1-1:0"
            })
    void readsWhatPeopleType(String line, String expected) {
        assertTrue(parser.parse(new Text(line), reading));
        assertEquals(expected, reading.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1950-02-30 12:00:00\t1c",
                "1900-02-29 12:00:00\t1c",
                "1950-13-01 12:00:00\t1c",
                "01/02/1950 12:00:00\t1c",
                "1950-01-01 25:00:00\t1c",
                "1950-01-01\t34c",
                "1950-01-01 12:00:00",
                "1950-01-01 12:00:00\t3xc",
                "1950-01-01 12:00:00\t34f",
                "1950-01-01 12:00:00\t34,5c",
                "1950-01-01 12:00:00\t-9999"
            })
    void refusesWhatItWouldHaveToGuess(String line) {
        assertThrows(IllegalArgumentException.class, () -> parser.parse(new Text(line), reading));
    }

    @Test
    void skipsBlankLines() {
        assertFalse(parser.parse(new Text(" \t"), reading));
    }
}
