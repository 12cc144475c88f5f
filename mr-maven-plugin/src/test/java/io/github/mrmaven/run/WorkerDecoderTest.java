package io.github.mrmaven.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerDecoderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "orc.include.columns",
                "orc.kryo.sarg",
                "parquet.avro.projection",
                "parquet.read.schema",
                "parquet.private.read.filter.predicate",
                "hive.io.file.readcolumn.ids"
            })
    void aChoiceOfRowsOrColumnsHidesNothingOfAnOutput(String setting) {
        assertThat(WorkerDecoder.isForOutput(setting)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet.read.support.class", "io.serializations", "columns.types", "acme.classArgs"})
    void whatAReaderNeedsIsKept(String setting) {
        assertThat(WorkerDecoder.isForOutput(setting)).isTrue();
    }
}
