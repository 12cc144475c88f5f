package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.args;
import static io.github.mrmaven.it.Project.mainClass;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scenario's verdict does not depend on what ran before it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class IsolationIT {
    private static final List<String> DRIVERS = List.of(
            "Restorable",
            "ClosedInput",
            "OwnCodec",
            "AvroRecord",
            "TextComparator",
            "UrlFactory",
            "SecurityProperty",
            "LogLevel",
            "Deprecation",
            "InheritedCall",
            "HadoopsComparator",
            "LoginUser");

    private Reports reports;

    static List<String> drivers() {
        return Stream.concat(
                        DRIVERS.stream(),
                        Stream.of(
                                "logged",
                                "deleting",
                                "zoned",
                                "jar",
                                "registry",
                                "compared",
                                "pool",
                                "lent",
                                "tidy",
                                "forced",
                                "above",
                                "secrets"))
                .toList();
    }

    @BeforeAll
    void build(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        addResidue(project);
        project.write(
                "src/main/resources/META-INF/services/org.apache.hadoop.io.compress.CompressionCodec",
                "io.github.mrmaven.cases.wordcount.Quirks$OwnCodec\n");
        project.addJob("broken", "Quirks$BrokenInitialiser", "", "s");
        project.addJob("logged", "Quirks$LoggedFailure", "");
        project.write("src/test/mr/logged/first/scenario.properties", "expect.failure=no data today");
        project.write("src/test/mr/logged/second/scenario.properties", "expect.failure=no data today");
        project.addJob(
                "deleting",
                "Quirks$DeletedOnExit",
                args("@{mr.input}", "@{mr.output}", temp + "/locks"),
                "first",
                "second");
        project.addJob("zoned", "Quirks$Zoned", args("@{mr.input}", "@{mr.output}", "@{zone}"), "first", "second");
        project.write("src/test/mr/zoned/first/scenario.properties", "param.zone=Asia/Kathmandu");
        project.write("src/test/mr/zoned/second/scenario.properties", "param.zone=Pacific/Chatham");
        for (String driver : DRIVERS) {
            project.addJob(driver, "Quirks$" + driver, "", "first", "second");
        }
        project.addJob(
                "steps",
                "",
                "<steps><step>" + mainClass("Quirks$UrlFactory") + args("@{mr.input}", "@{mr.work}/one")
                        + "</step><step>" + mainClass("Quirks$UrlFactory")
                        + args("@{mr.input}", "@{mr.output}", "again") + "</step></steps>",
                "s");
        project.write("src/test/mr/steps/s/scenario.properties", "counter.TaskCounter.MAP_INPUT_RECORDS=2");
        project.core("verify", "-Dmr.timeout=60");
        reports = project.reports();
    }

    private static void addResidue(Project project) throws IOException {
        project.addJob("jar", "Residue$JarFileSystem", "", "first", "second");
        project.addJob("registry", "Residue$Registry", "", "first", "second");
        project.addJob("compared", "Residue$ComparatorSettings", "", "first", "second");
        project.addJob("lent", "Residue$PoolLoader", "", "first", "second");
        project.addJob("above", "Residue$AboveItsFolder", "", "first", "second");
        project.addJob("secrets", "Residue$Secrets", "", "first", "second");
        String third = args("@{mr.input}", "@{mr.output}", "@{third}");
        project.addJob("pool", "Residue$CommonPool", third, "earlier", "first", "second");
        project.addJob("tidy", "Residue$TidyZone", third, "first", "second");
        project.addJob("forced", "Residue$ForceDeleted", third, "first", "second");
        for (Map.Entry<String, String> scenario : Map.of(
                        "pool/earlier",
                        "idle",
                        "pool/first",
                        "busy",
                        "pool/second",
                        "idle",
                        "tidy/first",
                        "Asia/Kabul",
                        "tidy/second",
                        "Asia/Yangon",
                        "forced/first",
                        project.folder() + "/forced",
                        "forced/second",
                        project.folder() + "/forced")
                .entrySet()) {
            project.write(
                    "src/test/mr/" + scenario.getKey() + "/scenario.properties", "param.third=" + scenario.getValue());
        }
    }

    @ParameterizedTest
    @MethodSource("drivers")
    void theSecondScenarioStartsAsTheFirstDid(String driver) {
        assertThat(reports.verdict(driver + "/first")).isEmpty();
        assertThat(reports.verdict(driver + "/second")).isEmpty();
    }

    @Test
    void soDoesTheSecondStep() {
        assertThat(reports.verdict("steps/s")).isEmpty();
    }

    @Test
    void aStepInANewWorkerHasTheSameTemporaryFolders(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        String step = "<step>" + mainClass("Residue$TemporaryFiles");
        project.addJob(
                "temporary",
                "",
                "<steps>" + step + args("@{mr.input}", "@{mr.work}/one") + "</step>" + step
                        + args("@{mr.input}", "@{mr.output}", "again") + "</step></steps>",
                "first",
                "second");

        project.core("verify", "-Dmr.only=temporary", "-Dmr.forkCount=2").assertPassed("2 passed");
    }

    @Test
    void theCodeOfAnotherModuleIsTheProjectsOwn(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.write("library/src/main/java/library/Zones.java", """
                package library;
                public class Zones {
                  public static void enter(String id) { java.util.TimeZone.setDefault(java.util.TimeZone.getTimeZone(id)); }
                }""");
        Project job = new Project(temp.resolve("job"));
        job.write("src/main/java/io/github/mrmaven/cases/wordcount/Zoned.java", """
                package io.github.mrmaven.cases.wordcount;
                public class Zoned {
                  public static void main(String[] args) throws Exception {
                    String old = java.util.TimeZone.getDefault().getID();
                    library.Zones.enter(args[2]);
                    String kept = org.apache.commons.lang3.time.DateFormatUtils.SMTP_DATETIME_FORMAT.getTimeZone().getID();
                    library.Zones.enter(old);
                    WordCount.main(new String[] {args[0], kept.equals(args[2]) ? args[1] : args[0]});
                  }
                }""");
        job.addJob("kabul", "Zoned", args("@{mr.input}", "@{mr.output}", "Asia/Kabul"), "s");
        job.addJob("yangon", "Zoned", args("@{mr.input}", "@{mr.output}", "Asia/Yangon"), "s");

        root.mvn("verify", "-Dmr.only=kabul,yangon").assertPassed("2 passed");
    }

    @Test
    void anErrorInAStaticInitialiserIsTheFailure() {
        reports.assertFailed("broken/s", "threw an exception", "AssertionError: no start today");
    }

    @Test
    void aStartedWorkerHasTodaysEnvironmentAndStopsDespiteErrorsInTheJobs(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks");
        project.addJob("environment", "Quirks$Environment", "", "s");
        project.write("src/test/mr/environment/s/expected/part.txt", "new\n");
        String pom = project.read("pom.xml");
        try {
            project.environment().put("QUIRK", "old");
            project.mvn("mr:start").assertPassed();
            project.environment().put("QUIRK", "new");
            project.mvn("verify").assertPassed("2 passed");
            project.replace("pom.xml", "</jobs>", "<jbo/></jobs>");
            project.mvn("mr:stop").assertPassed("Stopped.");
        } finally {
            project.write("pom.xml", pom);
            project.mvn("mr:stop");
        }
    }

    @Test
    void theUnitTestsTemporaryFolderIsNotTheDrivers(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks");
        project.addJob("temporary", "Quirks$Restorable", "", "first", "second");
        String option = "-Djava.io.tmpdir=" + temp.resolve("target");
        project.mvn("verify", "-DargLine=" + option).assertPassed("3 passed");
        project.mvn("verify", "-DargLine=" + option, "-Dmr.argLine=@{argLine} -Xmx1g")
                .assertPassed("3 passed");
        project.mvn("verify", "-DargLine=@{common}", "-Dcommon=" + option).assertPassed("3 passed");
        project.environment().put("_JAVA_OPTIONS", option);
        project.mvn("verify").assertPassed("3 passed");
    }

    @Test
    void theClassesOfLibjarsAreTheProjects(@TempDir Path temp) throws Exception {
        Project library = Project.wordCount(temp.resolve("library")).with("Plugins");
        library.core("compile");
        Path jar = temp.resolve("plugins.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", library.folder() + "/target/classes", ".");
        Project project = Project.wordCount(temp.resolve("job")).with("Quirks").with("Residue");
        project.addJob(
                "closed",
                "Residue$ClosedLoader",
                args("@{mr.input}", "@{mr.output}", jar.toString()),
                "first",
                "second");
        for (String codec : List.of("Packed", "Lasting")) {
            String codecs = "-Dio.compression.codecs=io.github.mrmaven.cases.wordcount.Plugins$" + codec;
            project.addJob(
                    codec,
                    "WordCount",
                    args("-libjars", jar.toString(), codecs, "@{mr.input}", "@{mr.output}"),
                    "first",
                    "second");
        }
        project.write(
                "src/test/mr/Packed/second/scenario.properties",
                "conf.mapreduce.output.fileoutputformat.compress=true");
        Path words = project.write("src/test/mr/Packed/first/input/words.txt", "");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(words.resolveSibling("words.packed")))) {
            out.write("b a b\n".getBytes(UTF_8));
        }

        project.core("verify").assertPassed("7 passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Snapshots", "OpenInput", "SafeMode"})
    void whatNoListingOfHdfsShowsEndsWithItsRun(String driver, @TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        project.addJob("residue", "Residue$" + driver, "", "s");

        project.core("verify").assertPassed("2 passed");
        project.core("verify").assertPassed("2 passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CachedTable", "PooledTable"})
    void whatEarlierScenariosKeepAliveDoesNotFillTheHeap(String driver, @TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        project.addJob("table", "Residue$" + driver, "", "a", "b", "c", "d", "e");

        project.core("verify", "-Dmr.only=table", "-Dmr.argLine=-Xmx256m").assertPassed("5 passed");
    }

    @Test
    void norDoesWhatTheReaderOfAnOutputKeepsAlive(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        String outputs = "<outputs><output><inputFormat>io.github.mrmaven.cases.wordcount.Residue$TableInputFormat"
                + "</inputFormat></output></outputs>";
        project.addJob("table", "WordCount", outputs, "a", "b", "c", "d", "e");

        project.core("verify", "-Dmr.only=table", "-Dmr.argLine=-Xmx256m").assertPassed("5 passed");
    }

    @Test
    void aFileSystemCounterCountsOneStepOnly(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write(
                "src/test/mr/wordcount/small/scenario.properties", "counter.FileSystemCounter.HDFS_BYTES_WRITTEN=8");

        project.core("verify").assertPassed("1 passed");
        project.core("verify").assertPassed("1 passed");
    }

    @Test
    void aFieldThatHidesOneOfHadoopsKeepsTheWorker(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("Quirks").with("Residue");
        project.addJob("own-log", "Residue$OwnLog", "", "s");

        project.core("verify").assertPassed("2 passed");

        assertThat(project.read("target/mr/own-log/s/job.log")).doesNotContain("will not be used again");
    }
}
