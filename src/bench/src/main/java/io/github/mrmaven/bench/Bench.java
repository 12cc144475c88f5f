package io.github.mrmaven.bench;

import io.github.mrmaven.fork.AgentJar;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A copy of the word count project in a scratch folder, and the commands that are timed on it. */
record Bench(Path folder) {

    /** The builds' own, so that the benchmark decides what it holds. */
    private static final Path CACHE = Path.of("target/cache").toAbsolutePath();

    private static final Path ARCHIVES = CACHE.resolve("mr-maven-plugin/archives");

    /** Something to time. It gives its own seconds, so that its preparation does not count. */
    interface Timed {
        double seconds() throws IOException, InterruptedException;
    }

    static Bench create(String name) throws IOException {
        Path folder = Path.of("target/work", name).toAbsolutePath();
        FileUtils.deleteDirectory(folder.toFile());
        FileUtils.copyDirectory(
                new File("../../mr-cases/wordcount/src/main"),
                folder.resolve("src/main").toFile());
        Files.copy(Path.of("../../mr-cases/wordcount/pom.xml"), folder.resolve("pom.xml"));
        return new Bench(folder);
    }

    /** True once the plugin has tried to make them, for HDFS and for the worker. */
    static boolean hasArchives() throws IOException {
        try (Stream<Path> files = Files.walk(ARCHIVES)) {
            return files.filter(file -> file.endsWith("dump.log")).count() >= 2;
        }
    }

    static void removeArchives() throws IOException {
        FileUtils.deleteDirectory(ARCHIVES.toFile());
    }

    Path scenario(String name) {
        return folder.resolve("src/test/mr/wordcount").resolve(name);
    }

    void write(String scenario, String file, long lines, LongFunction<String> line) throws IOException {
        Path path = scenario(scenario).resolve(file);
        FileUtils.createParentDirectories(path.toFile());
        try (Writer out = Files.newBufferedWriter(path)) {
            for (long i = 0; i < lines; i++) {
                out.write(line.apply(i) + "\n");
            }
        }
    }

    /** Runs Maven, and requires the build to succeed. */
    double mvn(String... arguments) throws IOException, InterruptedException {
        return run(maven(arguments), folder, 0);
    }

    static List<String> maven(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("maven.home"), "bin", "mvn")
                                        .toString(),
                                "--batch-mode"),
                        Stream.of(arguments))
                .toList();
    }

    /** The whole command, less the same command with the plugin skipped. */
    double plugin(int exitCode, String... arguments) throws IOException, InterruptedException {
        double skipped =
                mvn(Stream.concat(Stream.of("-Dmr.skip"), Stream.of(arguments)).toArray(String[]::new));
        return run(maven(arguments), folder, exitCode) - skipped;
    }

    /** The same with no staged data and no HDFS, as after {@code mvn clean compile}. */
    double coldPlugin(String... arguments) throws IOException, InterruptedException {
        for (String made : List.of("mr", "mr-engine")) {
            FileUtils.deleteDirectory(folder.resolve("target").resolve(made).toFile());
        }
        return plugin(0, arguments);
    }

    /** The time of the first scenario's drivers in a new worker, as the build prints it. */
    double ownRun(String... arguments) throws IOException, InterruptedException {
        coldPlugin(Stream.concat(Stream.of("verify"), Stream.of(arguments)).toArray(String[]::new));
        return Double.parseDouble(Pattern.compile("ran in ([\\d.]+) s")
                .matcher(lastLog())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    double baseline(String kind, String scenario, int jobs) throws IOException, InterruptedException {
        Path scratch = folder.resolve("baseline");
        FileUtils.deleteDirectory(scratch.toFile());
        String agent = "-javaagent:"
                + AgentJar.write(Files.createDirectories(scratch).resolve("agent.jar")) + "=LOOPBACK,YARN_LISTENERS";
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-classpath",
                System.getProperty("java.class.path")));
        if (kind.equals("yarn")) {
            command.addAll(List.of(agent, "-D" + Baseline.LOOPBACK_AGENT + "=" + agent));
        }
        command.addAll(List.of(
                Baseline.class.getName(),
                kind,
                scenario(scenario).resolve("input").toString(),
                Integer.toString(jobs)));
        return run(command, scratch, 0);
    }

    /** Sorts the golden file and the output, and compares them. */
    double sortAndCompare(int exitCode) throws IOException, InterruptedException {
        String script = "export LC_ALL=C; sort -S 256M -T . src/test/mr/wordcount/s/expected/part.txt > a.sorted"
                + " && sort -S 256M -T . target/mr/wordcount/s/output/part-* > b.sorted && cmp a.sorted b.sorted";
        return run(List.of("sh", "-c", script), folder, exitCode);
    }

    double sortOutput() throws IOException, InterruptedException {
        return run(
                List.of("sh", "-c", "LC_ALL=C sort -S 256M -T . target/mr/wordcount/s/output/part-* > b.sorted"),
                folder,
                0);
    }

    void requireSortedOutputAsGolden() throws IOException, InterruptedException {
        run(List.of("cmp", "b.sorted", "src/test/mr/wordcount/s/expected/part.txt"), folder, 0);
    }

    String lastLog() throws IOException {
        return Files.readString(folder.resolve("last.log"));
    }

    static ProcessBuilder process(List<String> command, Path directory) {
        ProcessBuilder process =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        // The figures also show that Maven's memory stays bounded.
        process.environment().put("MAVEN_OPTS", "-Xmx512m");
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("XDG_CACHE_HOME", CACHE.toString());
        return process;
    }

    private double run(List<String> command, Path directory, int exitCode) throws IOException, InterruptedException {
        Path log = folder.resolve("last.log");
        ProcessBuilder process = process(command, directory).redirectOutput(log.toFile());
        long start = System.nanoTime();
        int actual = process.start().waitFor();
        if (actual != exitCode) {
            throw new IOException(command.get(0) + " exited with " + actual + ". See " + log);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
