package io.github.mrmaven.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmTest {
    @Test
    void anOldJvmIsRefused() {
        assertThatThrownBy(new Jvm(Path.of("java"), Path.of("jdk"), 11)::requireNewEnough)
                .hasMessageContaining("is Java 11");
    }

    @ParameterizedTest
    @CsvSource({
        "17, 3.2.4, 3.3 and newer",
        "17, 2.6.0-cdh5.14.0, 3.3 and newer",
        "23, 3.4.2, getSubject",
        "25, 3.3.6-vendor.1, mr.jvm"
    })
    void aHadoopThatCannotRunSaysWhy(int java, String hadoop, String message) {
        Jvm jvm = new Jvm(Path.of("java"), Path.of("jdk"), java);

        assertThat(new HadoopVersion(hadoop).obstacle(jvm).orElseThrow()).contains(message);
        assertThat(HadoopVersion.PLUGINS.obstacle(jvm)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"17, 2.6.0-cdh5.14.0, from Hadoop 2.7 on", "25, 2.10.2, getSubject"})
    void aClientThatCannotRunSaysWhy(int java, String hadoop, String message) {
        assertThat(new HadoopVersion(hadoop)
                        .clientObstacle(new Jvm(Path.of("java"), Path.of("jdk"), java))
                        .orElseThrow())
                .contains(message);
        assertThat(new HadoopVersion("2.7.3").clientObstacle(new Jvm(Path.of("java"), Path.of("jdk"), 17)))
                .isEmpty();
    }

    @Test
    void thePluginsHadoopIsTheOneItIsBuiltWith() {
        assertThat(HadoopVersion.PLUGINS.text()).isEqualTo(org.apache.hadoop.util.VersionInfo.getVersion());
    }

    @Test
    void aJdkFolderTellsItsVersion() throws IOException {
        assertThat(Jvm.at(Path.of(System.getProperty("java.home")))).isEqualTo(Jvm.current());
    }
}
