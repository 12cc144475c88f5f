package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way to fail names its cause, whatever the driver claims. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExplainedFailuresIT {
    private Reports reports;
    private String log;

    @BeforeAll
    void build(@TempDir Path temp) throws Exception {
        Project project = Project.copyOf("explained-failures", temp);
        project.core("verify", "-Dmr.only=[!e]*").assertFailed("22 scenarios failed");
        // Only the endless job gets a short limit, which a busy machine could make another job miss.
        log = project.core("verify", "-Dmr.only=endless", "-Dmr.timeout=10")
                .assertFailed("1 scenario failed")
                .log();
        reports = project.reports();
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                Arguments.of(
                        "swallowed-job/s",
                        List.of(
                                "step 1 (Faults) exited with 0, but its Hadoop job failed.",
                                "NumberFormatException: For input string",
                                "at Tasks$Parsing.map(Tasks.java:",
                                "while mapping input/numbers.txt, line 2: 2→3x",
                                "Rerun:    mvn verify -Dmr.only=swallowed-job/s")),
                Arguments.of("swallowed-job/other-failure", List.of("failed, but not with \"mapreduce.Job\"")),
                Arguments.of(
                        "swallowed-submission/s",
                        List.of("exited with 0, but its Hadoop job could not be submitted", "already exists")),
                Arguments.of(
                        "swallowed-early/s", List.of("the output folder /mr/output does not exist", "stopwords.txt")),
                Arguments.of(
                        "reducer/s",
                        List.of("at Tasks$ParsingReducer.reduce", "while reducing the key 2→3x, at the value 1")),
                Arguments.of(
                        "old-api/s", List.of("at Tasks$OldParsing.map", "while mapping input/numbers.txt, line 2")),
                Arguments.of("key-type/s", List.of("job.setMapOutputKeyClass(Text.class)")),
                Arguments.of("value-type/s", List.of("job.setMapOutputValueClass(IntWritable.class)")),
                Arguments.of(
                        "no-constructor/s",
                        List.of("Tasks$NeedsArgument by reflection. Add a constructor without arguments")),
                Arguments.of("inner-class/s", List.of("Tasks$Inner is an inner class", "Declare it static")),
                Arguments.of("partition/s", List.of("Illegal partition", "Integer.MAX_VALUE")),
                Arguments.of("missing-input/s", List.of("Nothing is staged at hdfs://localhost:9000/nowhere")),
                Arguments.of("memory/s", List.of("OutOfMemoryError", "-Dmr.argLine=-Xmx")),
                Arguments.of("task-exit/s", List.of("System.exit(0) was called", "at Tasks$Exiting.map")),
                Arguments.of("committer/s", List.of("no committer today")),
                Arguments.of("commit/s", List.of("no commit today")),
                Arguments.of("short-file/s", List.of("records are missing from extra-m-00000", "cleanup()")),
                Arguments.of("other-file-system/s", List.of("refuse the file system 'webhdfs'")),
                Arguments.of(
                        "old-guava/s",
                        List.of(
                                "NoSuchMethodError",
                                "Hadoop's guava-3",
                                "the project's guava-14.0.1.jar",
                                "mapreduce.job.classloader")),
                Arguments.of("halt/s", List.of("exited with 3")),
                Arguments.of("no-class/s", List.of("faulty.Absent is not in the project")),
                Arguments.of("chain/s", List.of("step 1 (Faults) exited with 2", "Usage: Faults")),
                Arguments.of(
                        "endless/s",
                        List.of("timed out", "at Tasks$Endless.map", "while mapping input/numbers.txt, line 1")));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void theCauseIsNamed(String scenario, List<String> phrases) {
        reports.assertFailed(scenario, phrases.toArray(String[]::new));
    }

    @Test
    void theOthersPass() {
        assertThat(reports.passed()).containsExactly("chain/expected-on-stderr", "isolated-guava/s");
    }

    @Test
    void aSlowJobShowsItsProgress() {
        assertThat(log).containsPattern("endless/s: faulty: map \\d+%, reduce 0%");
    }
}
