package io.github.mrmaven.run;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.explain.CounterCheck;
import io.github.mrmaven.explain.UntouchedCounters;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.golden.DatasetFolder;
import io.github.mrmaven.golden.GoldenFiles;
import io.github.mrmaven.golden.GoldenWriter;
import io.github.mrmaven.golden.Mismatch;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.run.Runner.Accepted.Progress;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.state.StoredRuns;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;

/** Gives a scenario its verdict, before or after its output has become the golden files. */
record Checking(Workspace workspace, ProjectCode code, StoredRuns stored, EngineClient client, Reporter reporter) {
    ScenarioReport check(Scenario scenario) throws IOException {
        return judge(scenario, outputs -> compare(scenario, outputs));
    }

    Runner.Accepted accept(Scenario scenario, Consumer<GoldenWriter.Change> changes) throws IOException {
        boolean mayChangeFiles = !scenario.outputs().isEmpty()
                || !DatasetFolder.visibleFiles(scenario.expectedFolder()).isEmpty();
        AtomicReference<Progress> progress = new AtomicReference<>(
                scenario.expectedFailure() == null && mayChangeFiles ? Progress.NO_RUN : Progress.DONE);
        ScenarioReport report = judge(scenario, outputs -> {
            progress.set(Progress.UNFINISHED);
            for (Path stray : outputs.strays()) {
                GoldenWriter.delete(stray, scenario.expectedFolder(), changes);
            }
            for (Output output : scenario.outputs()) {
                new GoldenWriter(outputs.of(output), scenario.expectedFolder())
                        .accept(outputs.fetched(output), changes);
            }
            progress.set(Progress.DONE);
            return List.of();
        });
        return new Runner.Accepted(requireNonNull(progress.get()), report);
    }

    private ScenarioReport judge(Scenario scenario, IOFunction<ScenarioOutputs, List<Failure.Diff>> action)
            throws IOException {
        List<String> warnings = new ArrayList<>();
        Records.Ran ran = null;
        Optional<Failure> failure;
        try {
            ran = stored.currentRun(scenario);
            failure = reporter.runFailure(scenario, ran);
            if (failure.isEmpty()) {
                failure = judgeResults(scenario, ran, action, warnings);
            }
        } catch (UserError e) {
            failure = reporter.asFailure(e);
        }
        if (failure.isPresent() && ran != null) {
            new WorkFolder(workspace, client).fetch(scenario, ran.result());
        } else if (ran != null) {
            FileTree.delete(workspace.work(scenario));
        }
        return reporter.report(scenario, ran, failure, warnings);
    }

    private Optional<Failure> judgeResults(
            Scenario scenario,
            Records.Ran ran,
            IOFunction<ScenarioOutputs, List<Failure.Diff>> action,
            List<String> warnings)
            throws IOException {
        RunResult run = requireNonNull(ran.result());
        List<Failure.Diff> diffs = List.of();
        Records.Fetched fetched = scenario.expectedFailure() == null ? stored.requireFetched(scenario, ran) : null;
        if (fetched != null && !scenario.isAdhoc()) {
            try (ScenarioOutputs outputs = new ScenarioOutputs(workspace, client, scenario, run)) {
                try {
                    diffs = action.apply(outputs);
                } finally {
                    // Also when the comparison is refused: a skipped file may be the reason.
                    warnings.addAll(outputs.warnings(Objects.requireNonNullElse(fetched.uncovered(), List.of())));
                }
            }
        }
        List<String> details = new ArrayList<>(CounterCheck.differences(scenario.counters(), run.jobs()));
        if (details.isEmpty()) {
            warnings.addAll(UntouchedCounters.warnings(
                    scenario.counters(),
                    run.jobs(),
                    code.own(),
                    client.forks.module().hadoop().client()));
        }
        if (!diffs.isEmpty()) {
            details.add("If the output is right: " + reporter.rerun(scenario, "mr:accept"));
        }
        String headline = diffs.isEmpty()
                ? "its counters differ from scenario.properties."
                : "the output differs from the golden files (- golden, + output).";
        return details.isEmpty() ? Optional.empty() : Optional.of(Failure.wrongResult(headline, details, diffs));
    }

    private List<Failure.Diff> compare(Scenario scenario, ScenarioOutputs outputs) throws IOException {
        if (!scenario.outputs().isEmpty() && !outputs.exist()) {
            throw new UserError("it has no golden files in " + workspace.show(scenario.expectedFolder()) + ".\nRead "
                    + workspace.show(workspace.output(scenario)) + " and, if it is right: "
                    + reporter.rerun(scenario, "mr:accept"));
        }
        List<Path> strays = outputs.strays();
        if (!strays.isEmpty()) {
            throw new UserError(
                    "the golden file " + workspace.show(strays.get(0)) + " belongs to no output, so it would"
                            + " never be compared.\nMove it into expected/<name of its output>/, or delete it.");
        }
        List<Failure.Diff> diffs = new ArrayList<>();
        for (Output output : scenario.outputs()) {
            GoldenFiles golden = outputs.of(output);
            for (Mismatch mismatch : golden.compareWith(outputs.fetched(output))) {
                diffs.add(new Failure.Diff(
                        workspace.show(golden.folder()), workspace.show(outputs.fetched(output)), mismatch));
            }
        }
        return diffs;
    }
}
