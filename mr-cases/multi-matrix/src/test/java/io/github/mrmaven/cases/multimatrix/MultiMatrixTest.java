package io.github.mrmaven.cases.multimatrix;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiMatrixTest {
    private static final int HEIGHT = 5;
    private static final int WIDTH = 8;
    private static final int COLUMNS = 30;

    @ParameterizedTest(name = "{0} reducers, splits of {1} bytes")
    @CsvSource({"1, 1000000", "2, 3000", "7, 700"})
    void theJobAgreesWithPlainJava(int reducers, int splitBytes, @TempDir Path temp) throws Exception {
        Configuration conf = localJobs(temp, reducers, splitBytes);
        Random random = new Random(1);
        List<String> args = new ArrayList<>();
        double[][] factor = generate(random, HEIGHT, temp, args, conf);
        double[][] sum = new double[COLUMNS][HEIGHT];
        for (double weight : new double[] {1, 0.5, 0.5, 0.5, 0.5}) {
            double[][] columns = generate(random, COLUMNS, temp, args, conf);
            for (int column = 0; column < COLUMNS; column++) {
                for (int cell = 0; cell < HEIGHT * WIDTH; cell++) {
                    sum[column][cell / WIDTH] +=
                            weight * factor[cell / WIDTH][cell % WIDTH] * columns[column][cell % WIDTH];
                }
            }
        }
        args.add(temp.resolve("out").toString());

        assertEquals(0, ToolRunner.run(conf, new MultiMatrix(), args.toArray(String[]::new)));

        assertArrayEquals(sum, read(temp.resolve("out"), conf));
    }

    /** Small whole numbers, so that every sum is exact. The file's path is added to {@code args}. */
    private static double[][] generate(Random random, int records, Path temp, List<String> args, Configuration conf)
            throws IOException {
        Path file = temp.resolve("matrix-" + args.size());
        args.add(file.toString());
        double[][] matrix = new double[records][];
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(DoubleVector.class))) {
            for (int i = 0; i < records; i++) {
                DoubleVector vector = new DoubleVector();
                matrix[i] = vector.resize(WIDTH);
                Arrays.setAll(matrix[i], cell -> random.nextInt(19) - 9);
                writer.append(new IntWritable(i), vector);
                // A small SequenceFile splits only at its sync marks.
                writer.sync();
            }
        }
        return matrix;
    }

    private static double[][] read(Path output, Configuration conf) throws IOException {
        double[][] columns = new double[COLUMNS][];
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(output, "S-r-*")) {
            for (Path part : parts) {
                try (SequenceFile.Reader reader = new SequenceFile.Reader(
                        conf, SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(part.toUri())))) {
                    IntWritable number = new IntWritable();
                    DoubleVector column = new DoubleVector();
                    while (reader.next(number, column)) {
                        columns[number.get()] = column.values().clone();
                    }
                }
            }
        }
        return columns;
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
}
