package io.github.mrmaven.bench;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.bench.Bench.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;

/** Prints a table of medians and ratios. Its arguments are the number of rounds and a pattern for the rows' names. */
public final class Benchmark {
    private static final long ROWS = 10_000_000;
    /** Coprime to {@link #ROWS}, so that multiplying by it permutes the rows. */
    private static final long STRIDE = 7_368_787;

    private static final String FILLER = "-0123456789abcdefghijklmnopqrstuvwxyzABCDE";

    private final int rounds;

    /** Sets up and measures one or more rows. */
    private interface Work {
        void measure(Bench bench) throws IOException, InterruptedException;
    }

    private Benchmark(int rounds) {
        this.rounds = rounds;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("| Work | Baseline | Plugin | Ratio | Target |\n|---|---|---|---|---|");
        for (Map.Entry<String, Work> work :
                new Benchmark(Integer.parseInt(args[0])).works().entrySet()) {
            if (work.getKey().matches(args[1])) {
                Bench bench = Bench.create(work.getKey());
                work.getValue().measure(bench);
                FileUtils.deleteDirectory(bench.folder().toFile());
            }
        }
    }

    private Map<String, Work> works() {
        Map<String, Work> works = new LinkedHashMap<>();
        works.put("first", bench -> {
            small(bench, 1);
            row("One small scenario, in a machine's first builds", 0.5, () -> bench.baseline("hdfs", "s0", 1), () -> {
                Bench.removeArchives();
                return bench.coldPlugin("verify");
            });
        });
        works.put("one", bench -> {
            small(bench, 1);
            row("One small scenario", 0.33, () -> bench.baseline("hdfs", "s0", 1), () -> bench.coldPlugin("verify"));
        });
        works.put("twenty", bench -> {
            small(bench, 20);
            row("20 small scenarios", 0.18, () -> bench.baseline("hdfs", "s0", 20), () -> bench.coldPlugin("verify"));
        });
        works.put("started", this::afterStart);
        works.put("watch", this::watch);
        works.put("yarn", bench -> {
            small(bench, 1);
            row(
                    "One scenario on embedded-yarn",
                    0.6,
                    () -> bench.baseline("yarn", "s0", 1),
                    () -> bench.coldPlugin("verify", "-Dmr.engine=embedded-yarn"));
        });
        works.put("shake", this::shake);
        works.put("longshake", this::shakeOfSeconds);
        works.put("large", this::largeWordCount);
        works.put("sample", bench -> sample(bench, 1_000_000));
        works.put("longsample", bench -> new Benchmark(1).sample(bench, 10_000_000));
        works.put("check", this::check);
        works.put("sorting", this::sorting);
        works.put("stage", this::stage);
        return works;
    }

    /** Also builds the project until the machine has its class-data archives, so that no timed build has to. */
    private static void small(Bench bench, int scenarios) throws IOException, InterruptedException {
        for (int i = 0; i < scenarios; i++) {
            bench.write("s" + i, "input/words.txt", 100, line -> "to be or not to be");
            bench.write("s" + i, "expected/part.txt", 1, line -> "be\t200\nnot\t100\nor\t100\nto\t200");
        }
        do {
            bench.mvn("verify", "-Dmr.only=wordcount/s0");
        } while (!Bench.hasArchives());
    }

    private void afterStart(Bench bench) throws IOException, InterruptedException {
        small(bench, 1);
        bench.mvn("mr:start");
        try {
            // The difference of two Maven runs is as small here as their noise.
            new Benchmark(3 * rounds)
                    .row(
                            "One small scenario after mr:start",
                            0.25,
                            () -> bench.baseline("local", "s0", 1),
                            () -> bench.plugin(0, "verify"));
        } finally {
            bench.mvn("mr:stop");
        }
    }

    private void watch(Bench bench) throws IOException, InterruptedException {
        small(bench, 1);
        try (WatchSession session = new WatchSession(bench)) {
            row(
                    "From saving a mapper to the verdict, under mr:watch",
                    0.125,
                    () -> bench.baseline("hdfs", "s0", 1),
                    session::saveMapper);
        }
    }

    private void shake(Bench bench) throws IOException, InterruptedException {
        small(bench, 1);
        rowAlone(
                "mr:shake of one small scenario, beyond the engine's start",
                "10 s",
                () -> bench.coldPlugin("mr:shake") - bench.coldPlugin("mr:stage"));
    }

    private void shakeOfSeconds(Bench bench) throws IOException, InterruptedException {
        words(bench, 200_000);
        row(
                "mr:shake of a job of a few seconds, in plain runs",
                12,
                () -> bench.ownRun(),
                () -> bench.coldPlugin("mr:shake") - bench.coldPlugin("mr:stage"));
    }

    /** Ten words and 100 bytes a line; each of 50,000 words occurs equally often. */
    private static void words(Bench bench, long lines) throws IOException, InterruptedException {
        LongFunction<String> word = number -> "word" + (10_000 + number % 50_000);
        bench.write(
                "s",
                "input/words.txt",
                lines,
                line -> LongStream.range(10 * line, 10 * line + 10)
                        .mapToObj(number -> word.apply(number * STRIDE))
                        .collect(joining(line % 100_000 == 99_999 ? "\t" : " ")));
        bench.write("s", "expected/part.txt", 50_000, number -> word.apply(number) + "\t" + lines / 5000);
        bench.mvn("package");
    }

    private void largeWordCount(Bench bench) throws IOException, InterruptedException {
        words(bench, 5_000_000);
        row("Word count on 500 MB", 0.8, () -> bench.baseline("hdfs", "s", 1), () -> bench.coldPlugin("verify"));
    }

    /** One line in 100,000 has a tab, and so takes a branch of its own. */
    private void sample(Bench bench, long lines) throws IOException, InterruptedException {
        words(bench, lines);
        String heap = "-Dmr.argLine=-Xmx512m";
        row("mr:sample on " + lines / 10_000 + " MB, in plain runs", 5, () -> bench.ownRun(heap), () -> {
            double seconds = bench.coldPlugin(
                    "mr:sample", heap, "-Dmr.input=" + bench.scenario("s").resolve("input"));
            if (bench.lastLog().contains("Missed")
                    || !Files.readString(bench.scenario("sample").resolve("input/words.txt"))
                            .contains("\t")) {
                throw new IOException("The sample lacks a branch");
            }
            FileUtils.deleteDirectory(bench.scenario("sample").toFile());
            return seconds;
        });
    }

    /** Runs a map-only job, which gives one row of 52 bytes for each line. */
    private static void fetchRows(Bench bench, long rows) throws IOException, InterruptedException {
        bench.write("s", "input/words.txt", rows, row -> row + FILLER);
        bench.write("s", "scenario.properties", 1, line -> "conf.mapreduce.job.reduces=0");
        bench.mvn("post-integration-test", "-Dmr.argLine=-Xmx512m");
    }

    private void check(Bench bench) throws IOException, InterruptedException {
        fetchRows(bench, ROWS);
        bench.write("s", "expected/part.txt", ROWS, row -> row * STRIDE % ROWS + FILLER + "\t1");
        row(
                "check, 10 million equal rows in another order",
                0.25,
                () -> bench.sortAndCompare(0),
                () -> bench.plugin(0, "mr:check"));
        bench.write(
                "s",
                "expected/part.txt",
                ROWS,
                row -> row * STRIDE % ROWS + FILLER + (row % (ROWS / 10) == 0 ? "\t2" : "\t1"));
        row("The same with 10 rows changed", 1.0, () -> bench.sortAndCompare(1), () -> bench.plugin(1, "mr:check"));
        if (bench.lastLog().split("changed, part.txt:", -1).length != 11) {
            throw new IOException("check did not show all 10 changed rows");
        }
    }

    /** The work that has to sort, at two sizes. */
    private void sorting(Bench bench) throws IOException, InterruptedException {
        for (long rows : List.of(ROWS / 10, ROWS)) {
            String size = rows / 1_000_000 + " million rows";
            fetchRows(bench, rows);
            bench.write("s", "expected/part.txt", rows, row -> row * STRIDE % rows + FILLER + "\t2");
            row(
                    "check, " + size + ", all changed",
                    2,
                    () -> bench.sortAndCompare(1),
                    () -> bench.plugin(1, "mr:check"));
            if (!bench.lastLog().contains(String.format(Locale.ROOT, "%,d changed", rows))) {
                throw new IOException("check did not count all changed rows");
            }
            row("accept, " + size, 3, bench::sortOutput, () -> {
                FileUtils.deleteDirectory(
                        bench.scenario("s").resolve("expected").toFile());
                return bench.plugin(0, "mr:accept");
            });
            bench.requireSortedOutputAsGolden();
        }
    }

    private void stage(Bench bench) throws IOException, InterruptedException {
        for (int file = 0; file < 2000; file++) {
            bench.write("s", "input/" + file + ".txt", 10, line -> "a small file");
        }
        bench.mvn("package");
        row("stage of 2,000 small files", 0.5, () -> bench.baseline("put", "s", 1), () -> bench.coldPlugin("mr:stage"));
        rowAlone("The same again, unchanged", "", () -> bench.plugin(0, "mr:stage"));
    }

    private void rowAlone(String name, String target, Timed plugin) throws IOException, InterruptedException {
        double[] seconds = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            seconds[round] = plugin.seconds();
        }
        System.out.printf(Locale.ROOT, "| %s | | %.1f s | | %s |%n", name, median(seconds), target);
    }

    /** The two take turns, so that a busy minute of the machine's costs both. */
    private void row(String name, double target, Timed baseline, Timed plugin)
            throws IOException, InterruptedException {
        double[] baselines = new double[rounds];
        double[] plugins = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            baselines[round] = baseline.seconds();
            plugins[round] = plugin.seconds();
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %.2f s | %.3f | %s |%n",
                name,
                median(baselines),
                median(plugins),
                median(plugins) / median(baselines),
                target);
    }

    private static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
