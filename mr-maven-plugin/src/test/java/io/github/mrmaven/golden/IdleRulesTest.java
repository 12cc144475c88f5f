package io.github.mrmaven.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdleRulesTest {
    @ParameterizedTest
    @CsvSource({
        "1e-3, 1.2E-5;-0.0004, 1",
        "1e-3, 17 1.2E-5;0.0, 1",
        "1e-9, 1.2E-5;-0.0004, 0",
        "1e-3, 1.2E-5;-0.4, 0",
        "1e-3, 0.0;0.00, 0",
        "1e-3, 0;17, 0",
        "1, 0.1;0.2, 1"
    })
    void aToleranceThatLetsEveryDecimalBeZeroIsWarnedOf(
            String tolerance, String values, int warnings, @TempDir Path temp) throws IOException {
        Folders folders = new Folders(temp).golden("part.txt", "2.5\t" + values.replace(";", "\n3.5\t") + "\n");

        assertThat(new IdleRules(folders.files(Folders.rules(Rules.Order.ANY, null, tolerance, null))).warnings())
                .hasSize(warnings);
    }

    @Test
    void oneDatasetMayBeMaskedWhole(@TempDir Path temp) throws IOException {
        Folders folders = new Folders(temp).golden("part.txt", "a\t1\n").golden("timings.txt", "took 1\ntook 2\n");
        Rules rules = Folders.rules(Rules.Order.ANY, null, null, null, "took.*");

        assertThat(new IdleRules(folders.files(rules)).warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"day count;2025-05-05 1;2025-05-06 2, 1", "2025-05-05 started;a 1, 0", "2025-05-05 1, 1"})
    void masksThatTakeMostRowsAreWarnedOf(String rows, int warnings, @TempDir Path temp) throws IOException {
        Folders folders = new Folders(temp).golden("part.txt", rows.replace(';', '\n'));
        Rules rules = Folders.rules(Rules.Order.ANY, null, null, null, "\\d{4}-\\d\\d-\\d\\d.*");

        assertThat(new IdleRules(folders.files(rules)).warnings()).hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource({"\\\\t, 1", "\\t, 0", "NONE, 0"})
    void soIsAKeySeparatorThatIsEscapedAsInJava(String separator, int warnings, @TempDir Path temp) throws IOException {
        Folders folders = new Folders(temp).golden("part.txt", "alice\tbob carl\n");
        Rules rules = Folders.rules(Rules.Order.ANY, separator, null, "\\s");

        assertThat(new IdleRules(folders.files(rules)).warnings()).hasSize(warnings);
    }
}
