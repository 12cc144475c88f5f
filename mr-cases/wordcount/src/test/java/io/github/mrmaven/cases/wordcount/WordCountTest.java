package io.github.mrmaven.cases.wordcount;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordCountTest {
    @ParameterizedTest(name = "{0} reducers, splits of {1} bytes")
    @CsvSource({"1, 1000000", "2, 3000", "7, 700"})
    void theJobAgreesWithPlainJava(int reducers, int splitBytes, @TempDir Path temp) throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        Map<String, Integer> counts = new TreeMap<>();
        for (int i = 0; i < 1500; i++) {
            String word = "w" + random.nextInt(200);
            counts.merge(word, 1, Integer::sum);
            text.append(word).append(List.of(" ", "  ", "\t", "\n", "\r\n").get(random.nextInt(5)));
        }
        String[] args = {
            Files.writeString(temp.resolve("in.txt"), text).toString(),
            temp.resolve("out").toString()
        };

        assertEquals(0, ToolRunner.run(localJobs(temp, reducers, splitBytes), new WordCount(), args));

        assertEquals(
                counts.entrySet().stream()
                        .map(count -> count.getKey() + "\t" + count.getValue())
                        .sorted()
                        .toList(),
                rows(temp.resolve("out")));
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
