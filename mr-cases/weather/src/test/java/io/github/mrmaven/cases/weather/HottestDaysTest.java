package io.github.mrmaven.cases.weather;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HottestDaysTest {
    @ParameterizedTest(name = "{0} reducers, splits of {1} bytes")
    @CsvSource({"1, 1000000", "2, 3000", "7, 700"})
    void theJobAgreesWithPlainJava(int reducers, int splitBytes, @TempDir Path temp) throws Exception {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        Map<YearMonth, Map<Integer, Integer>> hottestByDay = new HashMap<>();
        for (int i = 0; i < 400; i++) {
            LocalDate date = LocalDate.of(1950 + random.nextInt(10), 1 + random.nextInt(3), 1 + random.nextInt(5));
            int degrees = random.nextInt(12) - 8;
            lines.add(date + " 12:00:00\t" + degrees + "c");
            hottestByDay
                    .computeIfAbsent(YearMonth.from(date), month -> new TreeMap<>())
                    .merge(date.getDayOfMonth(), degrees, Math::max);
        }
        List<String> expected = new ArrayList<>();
        // The sort is stable, so a tie goes to the earlier day.
        hottestByDay.forEach((month, days) -> days.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(2)
                .forEach(day -> expected.add(month.getYear() + "-" + month.getMonthValue() + "-" + day.getKey() + ":"
                        + day.getValue() + "\t" + day.getValue())));
        String[] args = {
            Files.write(temp.resolve("in.txt"), lines).toString(),
            temp.resolve("out").toString()
        };

        assertEquals(0, ToolRunner.run(localJobs(temp, reducers, splitBytes), new HottestDays(), args));

        assertEquals(expected.stream().sorted().toList(), rows(temp.resolve("out")));
        assertTrue(Files.exists(temp.resolve("out/part-r-0000" + (reducers - 1))));
        assertFalse(Files.exists(temp.resolve("out/part-r-0000" + reducers)));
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
