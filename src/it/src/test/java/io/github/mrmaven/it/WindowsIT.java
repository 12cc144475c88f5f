package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.args;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds with a Windows JDK and Maven under Wine. {@code .ci/windows} runs it. */
@Tag("windows")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WindowsIT {
    private static final String MR = "src/test/mr/";
    private static final String GOLDEN = MR + "wordcount/small/expected/part.txt";

    private Wine wine;

    @BeforeAll
    void boot(@TempDir Path temp) throws Exception {
        wine = Wine.create(temp);
        Wine.onLinux(Project.wordCount(folder("resolver")), "clean", "verify").assertPassed();
    }

    @AfterAll
    void shutDown() throws Exception {
        wine.shutDown();
    }

    private Path folder(String name) {
        return wine.drive('c').resolve("work").resolve(name);
    }

    private static Project resolved(Project project) throws Exception {
        Wine.onLinux(project, "package", "-Dmr.skip").assertPassed();
        FileUtils.deleteDirectory(project.folder().resolve("target").toFile());
        return project;
    }

    @Test
    void aFailureIsShownAndAcceptedInAFolderOfAnyName() throws Exception {
        Project project = Project.wordCount(folder("my 项目, 100%"));
        project.write(MR + "wordcount/small/input/words.txt", "b 你好 b\r\n");
        project.write(MR + "wordcount/git crlf/input/数据.txt", "b a b\r\n");
        project.write(MR + "wordcount/git crlf/expected/part.txt", "a\t1\r\nb\t2\r\n");
        // Neither is a program, so any use of them would fail.
        project.write("hadoop/bin/winutils.exe", "broken");
        project.write("hadoop/bin/hadoop.dll", "broken");
        project.environment().put("HADOOP_HOME", Wine.path(project.folder().resolve("hadoop")));

        wine.mvn(project, "verify")
                .assertFailed(
                        "1 passed, 1 failed",
                        "+ \\u4f60\\u597d\\t1",
                        "mvn mr:accept \"-Dmr.only=wordcount/small\"",
                        "target/mr/wordcount/small/job.log");
        wine.mvn(project, "mr:accept", "-Dmr.only=wordcount/small").assertPassed("updated " + GOLDEN);

        assertThat(project.read(GOLDEN)).isEqualTo("b\t2\n你好\t1\n");
        // HDFS starts on the data of the first build.
        wine.mvn(project, "mr:run", "mr:fetch", "mr:check").assertPassed("2 passed");
        assertThat(wine.jvms()).isZero();
    }

    @Tag("matrix")
    @ParameterizedTest
    @MethodSource("io.github.mrmaven.it.ReferenceCasesIT#cases")
    void theCasesPass(String name, int scenarios) throws Exception {
        Project project = resolved(Project.referenceCase(name, folder(name)));

        wine.mvn(project, "verify").assertPassed();

        project.reports().assertAllPassed(scenarios);
    }

    @Tag("matrix")
    @Test
    void carelessDriversPass() throws Exception {
        Project project = resolved(Project.copyOf("careless-drivers", folder("careless")));

        wine.mvn(project, "verify").assertPassed();

        project.reports().assertAllPassed(16);
    }

    @Tag("matrix")
    @Test
    void shakeFindsFaultsAndNothingElse() throws Exception {
        Project project = resolved(Project.copyOf("shake-corpus", folder("shake")));
        Map<String, String> faults =
                Map.of("counting-combiner", "combiner", "appends", "retry", "static-total", "isolation");

        wine.mvn(
                        project,
                        "compile",
                        "mr:shake",
                        "-Dmr.only=correct-side-file,correct-old-api,faulty-"
                                + String.join(",faulty-", faults.keySet()))
                .assertFailed("\"-Dmr.variant=combiner-repeated\"", "Shrunk from 7 lines to 2");

        Reports reports = project.reports();
        faults.forEach((job, kind) -> reports.assertFailed("faulty-" + job + "-shake/s: " + kind, "Likely cause"));
        assertThat(reports.failed()).noneMatch(id -> id.startsWith("correct-"));
    }

    @Tag("matrix")
    @Test
    void aStartedEngineServesBuildsAndStops() throws Exception {
        Project project = Project.wordCount(folder("started"));

        wine.mvn(project, "mr:start").assertPassed("until mvn mr:stop");
        wine.mvn(project, "verify").assertPassed("1 passed");
        wine.mvn(project, "clean", "verify").assertPassed("1 passed");

        assertThat(project.folder().resolve("target/mr-engine/worker-1")).doesNotExist();
        assertThat(wine.jvms()).isEqualTo(2);
        wine.mvn(project, "mr:stop").assertPassed("Stopped.");
        assertThat(wine.jvms()).isZero();
        wine.mvn(project, "verify", "-Dmr.engine=embedded-yarn").assertFailed("does not run on Windows");
    }

    @Tag("matrix")
    @Test
    void aKilledMavenLeavesNoJvm() throws Exception {
        Project project = Project.wordCount(folder("killed"));
        project.replace(
                "src/main/java/io/github/mrmaven/cases/wordcount/WordMapper.java",
                "words.reset(line);",
                "System.out.println(\"hanging\"); Thread.sleep(600_000);");
        Path log = project.folder().resolve("target/mr/wordcount/small/job.log");
        Process maven = wine.start(project, "verify");
        Project.await(
                "the mapper hangs",
                Duration.ofMinutes(3),
                () -> Files.exists(log) && Files.readString(log).contains("hanging"));
        assertThat(wine.jvms()).isEqualTo(3);

        maven.destroyForcibly();

        Project.await("the JVMs are gone", Duration.ofSeconds(30), () -> wine.jvms() == 0);
    }

    @Tag("matrix")
    @Test
    void whatWindowsForbidsIsDoneWithoutOrRefusedByName() throws Exception {
        Project project = Project.wordCount(folder("quirks"))
                .with("Quirks")
                .with("HardCoded")
                .with("LocalHabits");
        Map<String, String> names = Map.of("question", "why?", "device", "CON", "case", "PART-r-00000");
        for (Map.Entry<String, String> name : names.entrySet()) {
            project.addJob(
                    name.getKey(),
                    "Quirks$ExtraFile",
                    args("@{mr.input}", "@{mr.output}", "@{mr.output}/" + name.getValue()),
                    "s");
        }
        project.write("lookup.txt", "town");
        project.addJob(
                "habits",
                "LocalHabits",
                args("-files", "${project.basedir}/lookup.txt#towns", "@{mr.input}", "@{mr.output}"),
                "first",
                "second");
        Path real = new Project(wine.drive('d')).write("data/out/result.txt", "precious");
        project.addJob(
                "drives",
                "HardCoded",
                "<args/><properties><in>D:\\data\\in</in><out>d:/Data/out</out></properties>"
                        + "<inputs><input><to>D:\\data\\in</to></input></inputs><outputs><output><path>D:/data/out</path></output></outputs>",
                "s");

        project.addJob("old-api", "LocalHabits$OldApi", "<inputs><input><to>D:/data/in</to></input></inputs>", "s");
        project.write(MR + "old-api/s/expected/part.txt", "0\tb a b\n");
        project.addJob(
                "local-case",
                "Quirks$ExtraFile",
                args("@{mr.input}", "D:/case", "D:/case/PART-r-00000")
                        + "<outputs><output><path>D:/case</path></output></outputs>",
                "s");

        wine.mvn(project, "verify", "-Dmr.argLine=-Dquoted='\"a b\"'").assertFailed("scenarios: ");

        Reports reports = project.reports();
        names.forEach((job, name) -> reports.assertFailed(job + "/s", name, "can't be checked here"));
        assertThat(reports.passed())
                .as(project.read("build.log"))
                .containsExactly("drives/s", "habits/first", "habits/second", "old-api/s", "wordcount/small");
        reports.assertFailed("local-case/s", "can't be checked here");
        assertThat(real).hasContent("precious");
        project.write("lookup.txt", "city");
        wine.mvn(project, "mr:check", "-Dmr.only=habits").assertFailed("its result is stale", "lookup.txt");
    }

    @Tag("matrix")
    @Test
    void acceptMergesNoDatasets() throws Exception {
        Project project = Project.wordCount(folder("merge")).with("Quirks");
        project.addJob(
                "case", "Quirks$ExtraFile", args("@{mr.input}", "@{mr.output}", "@{mr.output}/Part-r-00001"), "s");
        project.addJob(
                "device", "Quirks$ExtraFile", args("@{mr.input}", "@{mr.output}", "@{mr.output}/nul-r-00000"), "s");
        wine.mvn(project, "verify").assertFailed("scenarios: ");

        wine.mvn(project, "mr:accept")
                .assertFailed("can't tell Part.txt from part.txt", "can't hold a file named nul.txt");

        assertThat(project.read(MR + "case/s/expected/part.txt")).isEqualTo("a\t1\nb\t2\n");
    }

    @Tag("matrix")
    @Test
    void aGeneratedProjectPassesAndInitFindsItsDriver() throws Exception {
        String archetype = "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate";
        String version = System.getProperty("it.version");
        String[] generate = {
            archetype,
            "-DarchetypeGroupId=io.github.mrmaven",
            "-DarchetypeArtifactId=mr-archetype",
            "-DarchetypeVersion=" + version,
            "-DarchetypeCatalog=local",
            "-DgroupId=com.acme",
            "-DartifactId=sales"
        };
        Wine.onLinux(new Project(Files.createDirectories(folder("on-linux"))), generate)
                .assertPassed();
        Wine.onLinux(new Project(folder("on-linux/sales")), "verify").assertPassed();

        wine.mvn(new Project(Files.createDirectories(folder("on-windows"))), generate)
                .assertPassed();
        wine.mvn(new Project(folder("on-windows/sales")), "verify").assertPassed("0 failed");

        Project bare = Project.wordCount(folder("bare"));
        FileUtils.deleteDirectory(bare.folder().resolve("src/test").toFile());
        bare.write("pom.xml", bare.read("pom.xml").replaceFirst("(?s)<jobs>.*</jobs>", ""));
        bare.write("data/words.txt", "b a b\n");
        wine.mvn(bare, "compile", "mr:init", "-Dmr.input=data\\words.txt").assertPassed();
        assertThat(bare.read(MR + ".gitattributes")).contains("* -text");
        wine.mvn(bare, "verify").assertFailed("no golden files");
        wine.mvn(bare, "mr:accept").assertPassed();
        Wine.onLinux(bare, "clean", "verify").assertPassed("1 passed");
    }

    @Tag("matrix")
    @Test
    void aJobRunsOnALinuxCluster(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(folder("submitter"));
        try (TestCluster cluster = TestCluster.start(temp, ClusterMain.Kind.YARN)) {
            String site = "-Dmr.hadoopConfDir=" + Wine.path(cluster.folder().resolve("conf"));

            wine.mvn(project, "verify", "-Dmr.engine=cluster", site).assertPassed("framework yarn", "1 passed");
            wine.mvn(project, "mr:clean", "-Dmr.engine=cluster", site).assertPassed("mr-maven/wordcount");
        }
    }
}
