package io.github.mrmaven.cases.matrix;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiplyTest {
    @ParameterizedTest(name = "{0} reducers, splits of {1} bytes")
    @CsvSource({"1, 1000000", "2, 3000", "7, 700"})
    void theJobAgreesWithPlainJava(int reducers, int splitBytes, @TempDir Path temp) throws Exception {
        Random random = new Random(1);
        long[][] left = matrix(random, 25, 14);
        long[][] right = matrix(random, 14, 20);
        long[][] product = new long[25][20];
        for (int row = 0; row < 25; row++) {
            for (int column = 0; column < 20; column++) {
                for (int i = 0; i < 14; i++) {
                    product[row][column] += left[row][i] * right[i][column];
                }
            }
        }
        String leftFile = Files.write(temp.resolve("left.txt"), lines(left)).toString();
        String rightFile = Files.write(temp.resolve("right.txt"), lines(right)).toString();
        String transpose = temp.resolve("transpose").toString();
        Configuration conf = localJobs(temp, reducers, splitBytes);

        assertEquals(0, ToolRunner.run(conf, new Transpose(), new String[] {rightFile, transpose}));
        assertEquals(0, ToolRunner.run(conf, new Multiply(), new String[] {
            leftFile, transpose, temp.resolve("out").toString()
        }));

        assertEquals(lines(product), rows(temp.resolve("out")));
    }

    private static long[][] matrix(Random random, int rows, int columns) {
        return Stream.generate(() -> random.longs(columns, -100_000, 100_000).toArray())
                .limit(rows)
                .toArray(long[][]::new);
    }

    private static List<String> lines(long[][] matrix) {
        return IntStream.range(0, matrix.length)
                .mapToObj(row -> (row + 1) + "\t"
                        + IntStream.range(0, matrix[row].length)
                                .mapToObj(column -> (column + 1) + "_" + matrix[row][column])
                                .collect(joining(",")))
                .sorted()
                .toList();
    }

    private static Configuration localJobs(Path temp, int reducers, int splitBytes) {
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", temp.resolve("hadoop").toString());
        conf.set(
                "mapreduce.jobtracker.staging.root.dir", temp.resolve("staging").toString());
        conf.setInt("mapreduce.client.progressmonitor.pollinterval", 10);
        conf.setInt("mapreduce.task.io.sort.mb", 1);
        conf.setInt("mapreduce.job.reduces", reducers);
        conf.setInt("mapreduce.input.fileinputformat.split.maxsize", splitBytes);
        return conf;
    }

    private static List<String> rows(Path output) throws IOException {
        List<String> rows = new ArrayList<>();
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(output, "part-*")) {
            for (Path part : parts) {
                rows.addAll(Files.readAllLines(part));
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
