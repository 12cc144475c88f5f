package io.github.mrmaven.cases.wordcount;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class WordScannerTest {
    private static List<String> words(String line) {
        WordScanner scanner = new WordScanner();
        scanner.reset(new Text(line));
        List<String> words = new ArrayList<>();
        for (Text word = new Text(); scanner.next(word); ) {
            words.add(word.toString());
        }
        return words;
    }

    @Test
    void runsOfAsciiWhiteSpaceSeparateWords() {
        assertEquals(List.of("Two", "two,", "你好"), words("  Two \t two,\f你好\r"));
    }

    @Test
    void aBlankLineHasNoEmptyWord() {
        assertEquals(List.of(), words(" \t "));
    }

    @Test
    void utf16IsRefused() {
        assertThrows(IllegalArgumentException.class, () -> words("a\0b\0"));
    }
}
