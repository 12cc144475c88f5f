package io.github.mrmaven.it;

import static io.github.mrmaven.it.SampleData.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mr:sample} on the five cases, with 200,000 lines of which two or fewer take each rare branch. */
class SampleCasesIT {
    @TempDir
    Path temp;

    private SampleData of(String name) throws IOException {
        return new SampleData(Project.referenceCase(name, temp), name);
    }

    @Test
    void wordCount() throws Exception {
        SampleData data = of("wordcount");
        // Many spills, each with a run of the combiner beside the mapper.
        data.project()
                .replace(
                        "pom.xml",
                        "</mainClass>",
                        "</mainClass><properties><mapreduce.task.io.sort.mb>1</mapreduce.task.io.sort.mb></properties>");
        data.write(
                "words.txt.gz",
                ROWS,
                row -> "word" + row % 5000 + " and more",
                Map.of(77_777, "a\ttab", 155_555, "a\1control"));
        data.assertSampleCovers();
        assertThat(data.sampled("words.txt.gz")).contains("a\ttab", "a\1control");
    }

    @Test
    void weather() throws Exception {
        SampleData data = of("weather");
        Map<Integer, String> rare =
                Map.of(31_000, "1949/10/1T14:21,34°C", 99_000, "", 170_000, "1950-01-01 01:00:00\t-3.5c");
        // Only two readings are equal in month and temperature.
        data.write(
                "readings.txt",
                ROWS,
                row -> "%d-%02d-%02d 12:00:00\t%dc"
                        .formatted(1000 + row / 240, 1 + row / 20 % 12, 1 + row % 20, row == 123_457 ? 3 : row % 20),
                rare);
        data.assertSampleCovers();
        assertThat(data.sampled("readings.txt"))
                .containsAll(rare.values())
                .contains("1514-05-04 12:00:00\t3c", "1514-05-18 12:00:00\t3c");
    }

    @Test
    void join() throws Exception {
        SampleData data = of("join");
        data.write("student_info.txt", ROWS / 2, row -> "name\t" + row, Map.of());
        // Student 50001 has no class, and nobody is student -1.
        data.write(
                "student_class_info.txt",
                ROWS / 2,
                row -> ROWS / 2 - 1 - row + "\tMath",
                Map.of(49_998, "-1\tMusic", 80_000, " 19999 \t Art"));
        data.assertSampleCovers();
        assertThat(data.sampled("student_class_info.txt")).contains(" 19999 \t Art");
        assertThat(data.project().read("src/test/mr/join/sample/expected/part.txt"))
                .contains("name\t");
    }

    @Test
    void matrixMultiply() throws Exception {
        SampleData data = of("matrix-multiply");
        data.write("right.txt", 300, row -> row + 1 + "\t1_2,2_" + row, Map.of());
        data.write(
                "left.txt",
                ROWS,
                row -> "%d\t%d_1,%d_2".formatted(row + 1, 1 + row % 7, 100 + row % 200),
                Map.of(60_000, "60001", 140_000, " "));
        data.assertSampleCovers();
        assertThat(data.sampled("left.txt")).contains("60001", " ");
    }

    @Test
    void multiMatrix() throws Exception {
        SampleData data = of("multi-matrix");
        data.write("factor.txt", 60, row -> row + "\t1," + row, Map.of());
        List<String> names = List.of("base.txt", "u.txt", "s.txt", "b.txt", "d.txt");
        int columns = ROWS / names.size();
        for (String name : names) {
            // Each file starts at another column, and the job refuses a column that is not in all five.
            data.write(name, columns, row -> (row + 7000 * names.indexOf(name)) % columns + "\t1.5,2", Map.of());
        }
        assertThat(data.assertSampleCovers()).contains("Kept whole, as the job reads them: factor.txt");
        assertThat(data.sampled("factor.txt")).hasSize(60);
    }
}
