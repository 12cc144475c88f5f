package io.github.mrmaven.pipeline;

import io.github.mrmaven.golden.GoldenWriter;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Makes the last run's outputs the golden files. */
public record AcceptGoal(Build build) {

    public void execute() throws IOException {
        List<GoldenWriter.Change> changes = new ArrayList<>();
        List<ScenarioReport> refused = new ArrayList<>();
        for (Scenario scenario : build.scenarios) {
            if (scenario.isAdhoc()) {
                throw new UserError("A run with mr.input has no golden files. To keep it as a test, copy the data to"
                        + " src/test/mr/" + scenario.job() + "/<scenario>/input, run mvn verify, and accept that.");
            }
            if (scenario.expectedFailure() == null && !scenario.outputs().isEmpty()) {
                Optional<Failure> failure = accept(scenario, change -> {
                    changes.add(change);
                    build.console.info(change.action().name().toLowerCase(Locale.ROOT) + " "
                            + build.workspace.show(change.file()));
                });
                if (failure.isPresent()) {
                    refused.add(new Results(build, scenario).report(null, failure));
                }
            }
        }
        build.console.info(
                changes.isEmpty()
                        ? "No golden file changed."
                        : Words.count(changes.size(), "golden file") + " changed. Review before you commit.");
        if (!refused.isEmpty()) {
            refused.forEach(report -> build.console.error(report.failureText()));
            throw new UserError(Words.count(refused.size(), "scenario") + " had no current, successful run to accept: "
                    + Verdict.names(refused));
        }
    }

    private Optional<Failure> accept(Scenario scenario, Consumer<GoldenWriter.Change> changes) throws IOException {
        Results results = new Results(build, scenario);
        try (Goldens goldens = new Goldens(build, scenario)) {
            Records.Ran ran = results.currentRun();
            Optional<Failure> failure = results.runFailure(ran);
            if (failure.isEmpty()) {
                results.requireFetched(ran);
                for (Path stray : goldens.strays()) {
                    GoldenWriter.delete(stray, scenario.expectedFolder(), changes);
                }
                for (Output output : scenario.outputs()) {
                    new GoldenWriter(goldens.of(output), scenario.expectedFolder())
                            .accept(goldens.fetched(output), changes);
                }
            }
            return failure;
        } catch (UserError e) {
            return results.asFailure(e);
        }
    }
}
