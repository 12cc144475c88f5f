package io.github.mrmaven.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineFileTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void itsLinesAreHadoops(int seed, @TempDir Path temp) throws IOException {
        byte[] letters = {'a', ' ', '\n', '\r', (byte) 0xE9};
        Random random = new Random(seed);
        byte[] bytes = new byte[1500];
        IntStream.range(0, bytes.length).forEach(i -> bytes[i] = letters[random.nextInt(letters.length)]);
        LineFile file = new LineFile(Files.write(temp.resolve("data"), bytes));

        try (LineReader hadoop = new LineReader(new ByteArrayInputStream(bytes))) {
            Text text = new Text();
            int line = 0;
            int records = 0;
            for (int offset = 0; offset < bytes.length; line++) {
                int end = offset + hadoop.readLine(text);
                ByteArrayOutputStream copy = new ByteArrayOutputStream();
                file.copy(line, line + 1, copy);
                assertThat(copy.toByteArray()).isEqualTo(Arrays.copyOfRange(bytes, offset, end));
                assertThat(List.of(file.lineAt(offset), file.lineAt(end - 1))).containsOnly((long) line);
                assertThat(file.recordsBefore(line)).isEqualTo(records);
                if (!text.toString().isBlank()) {
                    assertThat(file.lineOfRecord(records++)).isEqualTo(line);
                }
                offset = end;
            }
            assertThat(file.lines()).isEqualTo(line);
        }
    }
}
