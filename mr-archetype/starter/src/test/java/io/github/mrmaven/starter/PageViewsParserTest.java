package io.github.mrmaven.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageViewsParserTest {
    @Test
    void readsAPageAndItsViews() {
        assertEquals(Optional.of(new PageViewsParser.Entry("/home", 3)), PageViewsParser.parse(" /home \t 3 "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/home", "/home\tmany", "/home\t-1", "/home\t1\t2"})
    void refusesAnythingElse(String line) {
        assertEquals(Optional.empty(), PageViewsParser.parse(line));
    }
}
