package io.github.mrmaven.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackslashesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "param.a=C:\\temp\\new",
                "param.a=\\d+",
                "param.a=dir\\",
                "param.a=x\\\r\n  expect.failure=boom",
                "param.a=x\\\ninput.from=../s/input",
                "param.a=x\\\n# the day",
                "param.a=..\\data"
            })
    void aLostOneIsNoticed(String text) {
        assertThat(Backslashes.warnings(text)).singleElement().asString().startsWith("line 1 ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "param.a=C:\\\\data\\\\",
                "conf.a=\\t",
                "conf.a=x,\\\n  y",
                "# C:\\data\\\nparam.a=1",
                "counter.A\\ B.C=1",
                "param.a=hdfs\\://x\\u00e9"
            })
    void anEscapeIsNot(String text) {
        assertThat(Backslashes.warnings(text)).isEmpty();
    }
}
