package io.github.mrmaven.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ComparedRunsTest {
    @TempDir
    Path temp;

    private Path run(String name, String... parts) throws IOException {
        Path folder = Files.createDirectories(temp.resolve(name));
        for (int i = 0; i < parts.length; i++) {
            Files.writeString(folder.resolve("part-r-0000" + i), parts[i]);
        }
        return folder;
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "BYTES"})
    void rowsThatMoveExcuseNoOrderWithinTheOnlyFile(Rules.Format format) throws IOException {
        Rules exact = new Rules(Rules.Order.EXACT, null, null, null, List.of(), format, null);
        GoldenFiles plain = new GoldenFiles(run("plain", "a\nb\n"), exact, null, temp);

        assertThat(plain.compareRuns(run("spread", "b\n", "a\n"), true)).isEmpty();
        assertThat(plain.compareRuns(run("joined", "b\na\n"), true)).hasSize(1);
    }
}
