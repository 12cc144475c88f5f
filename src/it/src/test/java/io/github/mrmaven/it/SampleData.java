package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.files.FileTree;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A project's folder {@code data}, as {@code mr:sample} is to find it and as it has sampled it. */
record SampleData(Project project, String job) {
    static final int ROWS = 200_000;

    private static final Pattern BRANCHES = Pattern.compile("the sample reaches (\\d+), the whole data (\\d+)");

    /** The {@code rare} lines take the place of the usual ones with their numbers. */
    void write(String name, int rows, IntFunction<String> usual, Map<Integer, String> rare) throws IOException {
        Path file = project.write("data/" + name, "");
        try (OutputStream plain = Files.newOutputStream(file);
                Writer out = new BufferedWriter(
                        new OutputStreamWriter(name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain, UTF_8))) {
            for (int row = 0; row < rows; row++) {
                out.write((rare.containsKey(row) ? rare.get(row) : usual.apply(row)) + "\n");
            }
        }
    }

    Project.Outcome sample(String... more) throws Exception {
        return project.core(
                Stream.concat(Stream.of("compile", "mr:sample", "-Dmr.input=data", "-Dmr.only=" + job), Stream.of(more))
                        .toArray(String[]::new));
    }

    Path input() {
        return project.folder().resolve("src/test/mr/" + job + "/sample/input");
    }

    List<String> sampled(String name) throws IOException {
        return lines(input().resolve(name));
    }

    private static List<String> lines(Path file) throws IOException {
        try (InputStream plain = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(plain) : plain) {
            return List.of(new String(in.readAllBytes(), UTF_8).split("(?<=\n)")).stream()
                    .map(line -> line.replace("\n", ""))
                    .toList();
        }
    }

    /** At most 50 lines of the data, in their order, which reach all its branches, and on which the job runs as a scenario. */
    String assertSampleCovers(String... more) throws Exception {
        String log = sample(more)
                .assertPassed("real data, which is about to enter version control")
                .log();
        System.out.println(log);
        Matcher branches = BRANCHES.matcher(log);
        assertThat(branches.find()).as(log).isTrue();
        assertThat(branches.group(1)).as(log).isEqualTo(branches.group(2)).isNotEqualTo("0");
        assertThat(log).doesNotContain("Missed");
        int rows = 0;
        for (Path file :
                FileTree.files(input(), name -> Files.exists(project.folder().resolve("data/" + name)))) {
            Iterator<String> whole = lines(project.folder().resolve("data").resolve(input().relativize(file)))
                    .iterator();
            List<String> kept = Files.size(file) == 0 ? List.of() : lines(file);
            assertThat(kept)
                    .allMatch(line -> Stream.generate(() -> whole)
                            .takeWhile(Iterator::hasNext)
                            .anyMatch(rest -> rest.next().equals(line)));
            rows += log.contains("reads them: " + FileTree.name(file)) ? 0 : kept.size();
        }
        assertThat(rows).as(log).isLessThanOrEqualTo(50);
        assertThat(log).contains(" in, " + rows + " out");
        assertThat(FileTree.children(input().getParent())).containsExactly(input());
        project.core("mr:stage", "mr:run", "mr:fetch", "mr:accept", "mr:check", "-Dmr.only=" + job + "/sample")
                .assertPassed("1 passed");
        return log;
    }
}
