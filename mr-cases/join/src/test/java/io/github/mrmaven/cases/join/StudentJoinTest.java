package io.github.mrmaven.cases.join;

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
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudentJoinTest {
    @ParameterizedTest(name = "{0} reducers, splits of {1} bytes")
    @CsvSource({"1, 1000000", "2, 3000", "7, 700"})
    void theJobAgreesWithPlainJava(int reducers, int splitBytes, @TempDir Path temp) throws Exception {
        Random random = new Random(1);
        int[] studentIds = random.ints(300, 0, 250).toArray();
        int[] classIds = random.ints(400, 50, 300).toArray();
        List<String> expected = new ArrayList<>();
        for (int student = 0; student < studentIds.length; student++) {
            for (int taken = 0; taken < classIds.length; taken++) {
                if (studentIds[student] == classIds[taken]) {
                    expected.add("student " + student + "\tclass " + taken);
                }
            }
        }
        Path students = Files.write(
                temp.resolve("a.txt"),
                IntStream.range(0, studentIds.length)
                        .mapToObj(i -> "student " + i + "\t" + studentIds[i])
                        .toList());
        Path classes = Files.write(
                temp.resolve("b.txt"),
                IntStream.range(0, classIds.length)
                        .mapToObj(i -> classIds[i] + "\tclass " + i)
                        .toList());
        String[] args = {
            students.toString(), classes.toString(), temp.resolve("out").toString()
        };

        assertEquals(0, ToolRunner.run(localJobs(temp, reducers, splitBytes), new StudentJoin(), args));

        assertEquals(expected.stream().sorted().toList(), rows(temp.resolve("out")));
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
