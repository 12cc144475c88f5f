package io.github.mrmaven.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThrownTest {
    private static final String FRAME = "\n\tat com.acme.Rows.map(Rows.java:3)\n";

    @Test
    void aCauseWithoutFramesOfItsOwnIsRead() {
        assertThat(Thrown.parse("Error: java.io.IOException: outer" + FRAME
                                + "Caused by: java.lang.IllegalArgumentException: middle\n\t... 11 more\n"
                                + "Caused by: java.lang.NullPointerException\n")
                        .text())
                .isEqualTo(
                        "java.io.IOException: outer\njava.lang.IllegalArgumentException: middle\njava.lang.NullPointerException: ");
    }

    @Test
    void soIsAnExceptionOfTheDefaultPackage() {
        assertThat(Thrown.parse("Error: Main$BadRow: see rows.txt" + FRAME + "Caused by: Empty: no fields" + FRAME)
                        .text())
                .isEqualTo("Main$BadRow: see rows.txt\nEmpty: no fields");
    }

    @Test
    void textWithoutAStackStaysWhole() {
        assertThat(Thrown.parse("Container killed on node1.acme.com: out of memory")
                        .text())
                .isEqualTo("YARN: Container killed on node1.acme.com: out of memory");
    }
}
