package io.github.mrmaven.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.JobResult;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.report.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunJudgeTest {
    private static final String TRACE = "Error: java.io.IOException: bad line\n\tat com.acme.Parse.map(Parse.java:7)\n"
            + "\tat org.apache.hadoop.mapreduce.Mapper.run(Mapper.java:146)\nCaused by: java.lang.NumberFormatException: For input string: \"x\"\n"
            + "\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat com.acme.Parse.map(Parse.java:5)\n\t... 8 more\n";

    private static Optional<Failure> judge(JobResult.State state, String expectedFailure) {
        return judge(state, TRACE, expectedFailure).failure();
    }

    private static RunJudge judge(JobResult.State state, String trace, String expectedFailure) {
        JobResult job =
                new JobResult("job", state, 0, Map.of(), List.of(), new Fault(Thrown.parse(trace), null), null, null);
        return judge(new StepResult("com.acme.Main", 0, 0, null, List.of(job), "", null), expectedFailure);
    }

    private static RunJudge judge(StepResult step, String expectedFailure) {
        RunResult run = new RunResult(List.of(step), List.of(), null, false, null);
        Scenario scenario = new Scenario(
                "j",
                "s",
                null,
                null,
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                expectedFailure,
                null,
                Set.of(),
                Map.of(),
                List.of());
        return new RunJudge(
                scenario, run, new Remedies(List.of(Path.of("no-classes")), List::of, Optional.empty(), null));
    }

    @Test
    void yarnsDiagnosticsAreCutDownToTheUsersFrames() {
        assertThat(judge(JobResult.State.FAILED, null).orElseThrow().details())
                .containsExactly(
                        "IOException: bad line",
                        "  at Parse.map(Parse.java:7)",
                        "caused by NumberFormatException: For input string: \"x\"",
                        "  at Parse.map(Parse.java:5)");
    }

    @ParameterizedTest
    @CsvSource({"FAILED, true", "ABANDONED, false", "KILLED, false"})
    void onlyAJobThatFailedByItselfSatisfiesAnExpectedFailure(JobResult.State state, boolean satisfied) {
        assertThat(judge(state, "NumberFormatException").isEmpty()).isEqualTo(satisfied);
    }

    @ParameterizedTest
    @CsvSource({
        "a.InvalidInputException: Input path does not exist: /mr/input/malformed.txt, malformed, true",
        "a.InvalidInputException: Input path does not exist: /mr/input/a.txt, Invalid, true",
        "a.InvalidInputException: Input path does not exist: /mr/input/a.txt, does not exist, false",
        "a.InvalidInputException: Input path does not exist: /mr/input/a.txt, InvalidInputException, false",
        "java.io.IOException: Input path does not exist: /mr/input/malformed.txt, malformed, true",
        "java.io.IOException: no table: java.io.FileNotFoundException: File does not exist: /a, no table, false",
        "java.lang.ClassNotFoundException: acme.ValidationRules, Validation, true",
        "java.io.FileNotFoundException: rates for 2024 are missing, rates, false",
        "java.io.IOException: malformed row, malformed, false"
    })
    void aFailureThatOnlyTheNameOfSomethingMissingMeetsIsWarnedOf(String error, String expected, boolean warned) {
        RunJudge judge = judge(JobResult.State.FAILED, error + "\n\tat a.B.c(B.java:1)", expected);

        assertThat(judge.failure()).isEmpty();
        assertThat(judge.warnings().stream().anyMatch(warning -> warning.contains("is met by")))
                .isEqualTo(warned);
    }

    @Test
    void aDriverThatFailsWithoutAnErrorIsToldWhereTheExpectedTextBelongs() {
        StepResult printedUsage = new StepResult("com.acme.Main", 2, 2, null, List.of(), "", null);

        assertThat(judge(printedUsage, "Usage:").failure().orElseThrow().details())
                .singleElement()
                .asString()
                .contains("exited with 2", "System.err");
    }
}
