package io.github.mrmaven.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.explain.CounterCheck;
import io.github.mrmaven.golden.GoldenFiles;
import io.github.mrmaven.golden.Mismatch;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Gives each scenario its verdict. */
public record CheckGoal(Build build) {

    public void execute() throws IOException {
        List<ScenarioReport> reports = new ArrayList<>();
        for (Scenario scenario : build.scenarios) {
            Results results = new Results(build, scenario);
            Records.Ran ran = null;
            Optional<Failure> failure;
            try {
                ran = results.currentRun();
                failure = results.runFailure(ran);
                if (failure.isEmpty()) {
                    failure = check(scenario, results, ran);
                }
            } catch (UserError e) {
                failure = results.asFailure(e);
            }
            reports.add(results.report(ran, failure));
        }
        new Verdict(build, reports).announce();
    }

    private Optional<Failure> check(Scenario scenario, Results results, Records.Ran ran) throws IOException {
        List<Failure.Diff> diffs = List.of();
        if (scenario.expectedFailure() == null) {
            results.requireFetched(ran);
            if (scenario.isAdhoc()) {
                build.console.info(scenario.id() + " has nothing to check. Its output is in "
                        + Objects.toString(
                                scenario.newOutput(), build.workspace.show(build.workspace.output(scenario))));
            } else {
                diffs = compare(scenario);
            }
        }
        List<String> details = new ArrayList<>(CounterCheck.differences(
                scenario.counters(), requireNonNull(ran.result()).jobs()));
        if (diffs.isEmpty() && details.isEmpty()) {
            return Optional.empty();
        }
        String headline = diffs.isEmpty()
                ? "its counters differ from scenario.properties."
                : "the output differs from the golden files (- golden, + output).";
        if (!diffs.isEmpty()) {
            details.add("If the output is right: " + build.rerun(scenario, "mr:accept"));
        }
        return Optional.of(new Failure(Failure.Kind.WRONG_RESULT, headline, details, diffs));
    }

    private List<Failure.Diff> compare(Scenario scenario) throws IOException {
        Workspace workspace = build.workspace;
        try (Goldens goldens = new Goldens(build, scenario)) {
            if (!scenario.outputs().isEmpty() && !goldens.exist()) {
                throw new UserError("it has no golden files in " + workspace.show(scenario.expectedFolder())
                        + ".\nRead " + workspace.show(workspace.output(scenario)) + " and, if it is right: "
                        + build.rerun(scenario, "mr:accept"));
            }
            List<Path> strays = goldens.strays();
            if (!strays.isEmpty()) {
                throw new UserError(
                        "the golden file " + workspace.show(strays.get(0)) + " belongs to no output, so it would"
                                + " never be compared.\nMove it into expected/<name of its output>/, or delete it.");
            }
            List<Failure.Diff> diffs = new ArrayList<>();
            for (Output output : scenario.outputs()) {
                GoldenFiles golden = goldens.of(output);
                for (Mismatch mismatch : golden.compareWith(goldens.fetched(output))) {
                    diffs.add(new Failure.Diff(
                            workspace.show(golden.folder()), workspace.show(goldens.fetched(output)), mismatch));
                }
            }
            return diffs;
        }
    }
}
