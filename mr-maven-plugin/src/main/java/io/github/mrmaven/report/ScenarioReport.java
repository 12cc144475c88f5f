package io.github.mrmaven.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one scenario, or on one kind of shaking it.
 *
 * @param run null if no driver ran
 * @param log the path of {@code job.log} as shown, if there is one
 * @param notApplicable why nothing could be checked, if so
 */
public record ScenarioReport(
        String job,
        String name,
        long millis,
        @Nullable Failure failure,
        @Nullable RunResult run,
        @Nullable String log,
        String rerun,
        @Nullable String notApplicable,
        List<String> warnings) {
    public String id() {
        return job + "/" + name;
    }

    /** To stand beside a later verdict on the scenario, whose run may have replaced the log. */
    public ScenarioReport ofExecution(String id) {
        return new ScenarioReport(
                job, name + " (" + id + ")", millis, failure, run, null, rerun, notApplicable, warnings);
    }

    public boolean failed() {
        return failure != null;
    }

    public static List<String> warningsOf(RunResult run) {
        return Stream.concat(run.warnings().stream(), run.jobs().stream().flatMap(job -> Skew.warning(job).stream()))
                .toList();
    }

    /** As {@code mr.strict} has it. */
    public ScenarioReport strictly() {
        if (failed() || warnings.isEmpty()) {
            return this;
        }
        Failure warned = Failure.wrongResult(
                "it has " + Words.count(warnings.size(), "warning") + ", and mr.strict allows none.",
                warnings,
                List.of());
        return new ScenarioReport(job, name, millis, warned, run, log, rerun, null, warnings);
    }

    /** For a scenario that has run, and that no goal of the build compares. */
    public ScenarioReport unchecked() {
        return new ScenarioReport(job, name, millis, failure, run, log, rerun, "not checked in this build", warnings);
    }

    /** The whole failure as the console shows it. */
    public String failureText() {
        List<String> lines = new ArrayList<>(requireNonNull(failure).lines());
        if (log != null) {
            lines.add("Full log: " + log);
        }
        lines.add("Rerun:    " + rerun);
        return id() + ": " + failure.headline()
                + lines.stream().map(line -> "\n  " + line).collect(joining());
    }

    public static String summary(List<ScenarioReport> reports, String noun) {
        long skipped = reports.stream()
                .filter(report -> report.notApplicable() != null)
                .count();
        long failed = reports.stream().filter(ScenarioReport::failed).count();
        return Words.count(reports.size(), noun) + ": " + Words.number(reports.size() - failed - skipped) + " passed, "
                + Words.number(failed) + " failed"
                + (skipped == 0 ? "" : ", " + Words.number(skipped) + " not applicable");
    }
}
