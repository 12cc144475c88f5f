package io.github.mrmaven.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.protocol.JobResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class CounterCheckTest {
    private static final List<JobResult> JOBS = List.of(
            job(Map.of("com.acme.Job$Bad", Map.of("ROWS", 2L), "a.Twice", Map.of("N", 1L))),
            job(Map.of("com.acme.Job$Bad", Map.of("ROWS", 3L), "b.Twice", Map.of("N", 1L))));

    @Test
    void anExpectedZeroDoesNotHoldBecauseNothingWasCounted() {
        assertThat(CounterCheck.differences(Map.of("Bad.ROWS", 0L), List.of()))
                .singleElement()
                .asString()
                .contains("no Hadoop job");
        assertThat(CounterCheck.differences(Map.of("Bad.ROWS", 0L), List.of(job(Map.of()))))
                .singleElement()
                .asString()
                .contains("no counters at all");
    }

    @Test
    void aNameThatHadoopHasCutIsFoundByItsFullText() {
        String name = "Records skipped because the customer id was missing or could not be parsed";
        List<JobResult> jobs = List.of(job(Map.of("Quality", Map.of(Limits.filterCounterName(name), 3L))));

        assertThat(CounterCheck.differences(Map.of("Quality." + name, 3L), jobs))
                .isEmpty();
        assertThat(CounterCheck.differences(Map.of("Quality." + name, 0L), jobs))
                .singleElement()
                .asString()
                .contains("expected 0, got 3");
    }

    private static JobResult job(Map<String, Map<String, Long>> counters) {
        return new JobResult("job", JobResult.State.SUCCEEDED, 0, counters, List.of(), null, null, null);
    }

    @ParameterizedTest
    @CsvSource({"Bad.ROWS, 5", "Job$Bad.ROWS, 5", "com.acme.Job$Bad.ROWS, 5", "a.Twice.N, 1", "Bad.UNTOUCHED, 0"})
    void countersAreSummedOverJobs(String key, long value) {
        assertThat(CounterCheck.differences(Map.of(key, value), JOBS)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Bad.ROWS, 2, got 5",
        "Job.Bad.ROWS, 0, got 5",
        "acme.Job$Bad.ROWS, 0, got 5",
        "Bad.ROW, 5, Did you mean Bad.ROWS?",
        "bad.rows, 0, Did you mean Bad.ROWS?",
        "Twice.N, 2, a.Twice.N or b.Twice.N"
    })
    void aDifferenceSaysWhatWasFound(String key, long value, String message) {
        assertThat(CounterCheck.differences(Map.of(key, value), JOBS))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void anExpectedZeroInTheWrongGroupIsWarnedOf() throws IOException {
        assertThat(UntouchedCounters.warnings(Map.of("Twice.ROWS", 0L), JOBS, List.of(), List.of()))
                .singleElement()
                .asString()
                .contains("com.acme.Job$Bad.ROWS was counted");
    }

    @ParameterizedTest
    @CsvSource({"mapreduce.multipleoutputs.counters, true, 0", "mo.counters, true, 0", "mo.counters, false, 1"})
    void anExpectedZeroOfANamedOutputNeedsItsCountersEnabled(
            String key, String value, int warnings, @TempDir Path classes) throws IOException {
        ClassWriter type = new ClassWriter(0);
        type.visit(Opcodes.V17, 0, "com/acme/Job", null, "java/lang/Object", null);
        type.newClass("org/apache/hadoop/mapreduce/lib/output/MultipleOutputs");
        type.newUTF8("rejects");
        Files.write(classes.resolve("Job.class"), type.toByteArray());
        JobResult.Format format = new JobResult.Format("/out", Map.of(key, value));
        JobResult job = new JobResult("job", JobResult.State.SUCCEEDED, 0, Map.of(), List.of(), null, format, null);

        assertThat(UntouchedCounters.warnings(
                        Map.of("MultipleOutputs.rejects", 0L), List.of(job), List.of(classes), List.of()))
                .hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource({
        "ROWS_MALFORMED, false",
        "A_NAME_SO_LONG_THAT_ITS_LENGTH_READS_AS_A_DIGIT_TOO, false",
        "MALFORMED, true",
        "ROWS_MALF, true",
        "Late rows, false",
        "Late, true",
        "age, false",
        "rows, true"
    })
    void anExpectedZeroNeedsItsWholeNameInAClass(String name, boolean warned, @TempDir Path classes)
            throws IOException {
        ClassWriter type = new ClassWriter(0);
        type.visit(Opcodes.V17, 0, "com/acme/Job$Bad", null, "java/lang/Object", null);
        type.newUTF8("ROWS_MALFORMED");
        type.newUTF8("Late rows");
        type.newUTF8("id, age");
        type.newUTF8("A_NAME_SO_LONG_THAT_ITS_LENGTH_READS_AS_A_DIGIT_TOO");
        Files.write(classes.resolve("Bad.class"), type.toByteArray());

        assertThat(UntouchedCounters.warnings(Map.of("Bad." + name, 0L), JOBS, List.of(classes), List.of()))
                .hasSize(warned ? 1 : 0);
    }
}
