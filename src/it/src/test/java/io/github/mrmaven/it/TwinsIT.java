package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.args;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Shake tells each job that only a cluster would break from its sound twin. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TwinsIT {
    private static final String MR = "src/test/mr/";
    private static final List<String> PAIRS = List.of(
            "charset",
            "zone",
            "numbers",
            "resource",
            "settings",
            "local-file",
            "temporary-file",
            "property",
            "compression",
            "short-read",
            "old-bytes",
            "speculation",
            "pinned-speculation",
            "combined-files",
            "bzip2",
            "chain",
            "second-loop",
            "late-setting",
            "counters",
            "no-jar",
            "stray-write",
            "static-zone",
            "library-zone",
            "left-on-node",
            "late-cache",
            "ranges",
            "only-opts",
            "only-needed-opts",
            "only-printed",
            "only-rare-counter",
            "only-first-value");
    private static final String OTHER_NODE =
            "conf.mapreduce.map.java.opts=-Dfile.encoding=US-ASCII -Duser.timezone=Asia/Shanghai -Duser.language=de";
    private static final String SMALL_BLOCKS = "conf.mapreduce.input.fileinputformat.split.maxsize=";

    private Reports reports;

    static List<String> pairs() {
        return PAIRS;
    }

    private static Project project(Path folder, List<String> pairs) throws IOException {
        Project project = Project.wordCount(folder).with("Twins");
        project.write("src/main/resources/stop.txt", "the");
        for (String pair : pairs) {
            for (String twin : pair.startsWith("only-") ? List.of("sound") : List.of("faulty", "sound")) {
                String job = twin + "-" + pair;
                project.addJob(
                        job,
                        "Twins",
                        args(
                                        pair,
                                        twin,
                                        "@{mr.input}",
                                        pair.equals("only-printed") ? "@{mr.work}/out" : "@{mr.output}",
                                        "@{mr.work}")
                                + "<properties><min>10</min><note>" + folder.resolve(job + ".txt")
                                + "</note></properties>"
                                + (pair.equals("only-printed")
                                        ? "<outputs><output><path>@{mr.stdout}</path></output></outputs>"
                                        : ""));
                if (pair.equals("bzip2")) {
                    project.write(MR + job + "/s/input/rows.txt.bz2", twoBlocks());
                } else if (pair.startsWith("only-")) {
                    project.write(MR + job + "/s/input/towns.txt", "Bonn\nUlm\nUlm\nUlm\n");
                } else {
                    project.write(MR + job + "/s/input/towns.txt", "Ulm\nBonn\nZürich\n");
                }
            }
        }
        return project;
    }

    private static byte[] twoBlocks() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(bytes, 1)) {
            out.write(new Random(1)
                    .ints(1500, 0, 100_000)
                    .mapToObj(number -> (number + " ").repeat(20) + "\n")
                    .collect(joining())
                    .getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @BeforeAll
    void shake(@TempDir Path temp) throws Exception {
        Project project = project(temp, PAIRS);
        project.replace("pom.xml", "<strict>true</strict>", "");
        project.core("compile", "mr:shake", "-Dmr.forkCount=2", "-Dmr.only=faulty-*,sound-*");
        reports = project.reports();
    }

    @ParameterizedTest
    @CsvSource({
        "charset, machine, machine-charset",
        "zone, machine, machine-zone-east",
        "numbers, machine, machine-numbers",
        "resource, isolation, .jar!",
        "settings, isolation, + Bonn→0",
        "local-file, isolation, lookup.txt: it is on another machine",
        "temporary-file, isolation, lookup.txt: it is on another machine",
        "left-on-node, isolation, it is on another machine",
        "static-zone, machine, machine-zone-west",
        "library-zone, machine, machine-zone-west",
        "property, isolation, + Bonn→none",
        "compression, site, site-compressed",
        "short-read, buffers, buffers-short",
        "old-bytes, buffers, buffers-stale",
        "speculation, speculation, speculation-midway",
        "pinned-speculation, speculation, speculation-midway",
        "combined-files, splits, splits-3",
        "bzip2, splits, splits-2",
        "chain, order, first to diverge is Hadoop job 2 of 3"
    })
    void aFaultHasOneFinding(String pair, String kind, String text) {
        String finding = "faulty-" + pair + "-shake/s: " + kind;
        assertThat(reports.failed())
                .filteredOn(id -> id.startsWith("faulty-" + pair + "-shake"))
                .containsExactly(finding);
        reports.assertFailed(finding, text);
    }

    @Test
    void aFailingAttemptHasItsTasksOptions() {
        assertThat(reports.passed()).contains("sound-only-needed-opts-shake/s: retry");
        assertThat(reports.skipped()).doesNotContain("sound-only-needed-opts-shake/s: retry");
    }

    @Test
    void contractsPassOnlyIfAllCouldBeChecked() {
        assertThat(reports.skipped())
                .contains("faulty-ranges-shake/s: contracts")
                .doesNotContain("sound-ranges-shake/s: contracts");
    }

    @Test
    void aFindingInAChainNamesOneJobsClassesAndIsShrunk() {
        assertThat(reports.verdict("faulty-chain-shake/s: order"))
                .contains("reducer Twins$Picking", "The same fault shows under: splits", "Shrunk from 3 lines to 2")
                .doesNotContain("Twins$Reducing");
    }

    @ParameterizedTest
    @CsvSource({
        "second-loop, a second time at Twins$Reducing.reduce(Twins.java:",
        "late-setting, late is set at Twins.main(Twins.java:",
        "counters, Rows.task 3 at Twins$Mapping.count(Twins.java:",
        "no-jar, names no jar of the project when it is submitted at Twins.main(Twins.java:",
        "late-cache, mapreduce.job.cache.files is set at Twins.main(Twins.java:",
        "stray-write, /data/notes at Twins.main(Twins.java:"
    })
    void whatIsOnlySuspectIsAWarningWithItsLine(String pair, String text) {
        assertThat(reports.failed()).noneMatch(id -> id.startsWith("faulty-" + pair));
        assertThat(reports.warnings("faulty-" + pair + "-shake/s: plain")).contains(text);
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theSoundTwinHasNoFindingAndNoWarning(String pair) {
        String job = "sound-" + pair + "-shake/";
        assertThat(reports.failed().stream().filter(id -> id.startsWith(job)).map(reports::verdict))
                .isEmpty();
        assertThat(reports.passed())
                .contains(job + "s: plain")
                .filteredOn(id -> id.startsWith(job))
                .allSatisfy(id -> assertThat(reports.warnings(id)).doesNotContain("Twins", "Warning"));
    }

    /** Real containers, with the settings or data that bring each fault out. The golden files are the sound twin's on the embedded engine. */
    @Tag("matrix")
    @Test
    void theFaultsAreRealOnYarn(@TempDir Path temp) throws Exception {
        Map<String, String> settings = new TreeMap<>(Map.of(
                "charset",
                OTHER_NODE,
                "zone",
                OTHER_NODE,
                "numbers",
                OTHER_NODE,
                "compression",
                "conf.mapreduce.output.fileoutputformat.compress=true",
                "combined-files",
                SMALL_BLOCKS + 9,
                "bzip2",
                SMALL_BLOCKS + 8000));
        Stream.of(
                        "resource",
                        "settings",
                        "local-file",
                        "property",
                        "short-read",
                        "old-bytes",
                        "second-loop",
                        "late-setting",
                        "late-cache")
                .forEach(pair -> settings.put(pair, ""));
        settings.put("static-zone", "conf.mapreduce.map.java.opts=-Duser.timezone=America/Los_Angeles");
        settings.put("library-zone", settings.get("static-zone"));

        // This one gives no golden files on the embedded engine.
        List<String> pairs =
                PAIRS.stream().filter(pair -> !pair.equals("only-needed-opts")).toList();
        Project project = project(temp, pairs);
        for (String twin : List.of("faulty", "sound")) {
            project.write(MR + twin + "-short-read/s/input/towns.txt", ("x".repeat(999) + "\n").repeat(400));
            project.write(MR + twin + "-old-bytes/s/input/towns.txt", "long\nab\n");
        }
        project.core("compile", "mr:stage", "mr:run", "mr:fetch", "mr:accept", "-Dmr.only=sound-*")
                .assertPassed();
        for (Map.Entry<String, String> pair : settings.entrySet()) {
            project.write(
                    MR + "faulty-" + pair.getKey() + "/s/expected/part.txt",
                    project.read(MR + "sound-" + pair.getKey() + "/s/expected/part.txt"));
            project.write(MR + "faulty-" + pair.getKey() + "/s/scenario.properties", pair.getValue());
            project.write(MR + "sound-" + pair.getKey() + "/s/scenario.properties", pair.getValue());
        }

        // Outside a shake, the embedded engine ignores java.opts, as Hadoop's local runner does.
        project.replace(MR + "sound-only-opts/s/expected/part.txt", "none", "gold");
        // One machine with no permissions and no slow task can't show the other faults.
        project.mvn(
                "verify",
                "-Dmr.engine=embedded-yarn",
                "-Dmr.only=sound-*,faulty-" + String.join(",faulty-", settings.keySet()));

        assertThat(project.reports().failed())
                .as(project.read("build.log"))
                .containsExactlyElementsOf(settings.keySet().stream()
                        .map(pair -> "faulty-" + pair + "/s")
                        .toList());
        assertThat(project.reports().passed()).hasSize(pairs.size());
    }
}
