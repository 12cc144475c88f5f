package io.github.mrmaven.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmTest {
    @ParameterizedTest
    @CsvSource({"11, 3.5.0, is Java 11", "23, 3.4.2, Use Hadoop 3.5.0", "25, 3.3.6-vendor.1, mr.jvm"})
    void aJvmThatCannotRunHadoopIsRefused(int java, String hadoop, String message) {
        assertThatThrownBy(() -> new Jvm(Path.of("java"), java).requireAbleToRun(new HadoopVersion(hadoop)))
                .hasMessageContaining(message);
    }

    @Test
    void aJdkFolderTellsItsVersion() throws IOException {
        assertThat(Jvm.at(Path.of(System.getProperty("java.home")))).isEqualTo(Jvm.current());
    }
}
