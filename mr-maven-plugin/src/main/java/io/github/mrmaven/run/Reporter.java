package io.github.mrmaven.run;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.explain.InputEncoding;
import io.github.mrmaven.explain.Remedies;
import io.github.mrmaven.explain.RunJudge;
import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.state.Records.Ran;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts what became of a scenario into its report. */
public record Reporter(Workspace workspace, Remedies remedies, PrintedCommands commands) {
    /** Why the run did not end as the scenario expects. */
    Optional<Failure> runFailure(Scenario scenario, Ran ran) {
        return ran.result() == null
                ? Optional.of(Failure.noResult(Objects.toString(ran.problem(), "it has no result.")))
                : new RunJudge(scenario, ran.result(), remedies).failure();
    }

    public Optional<Failure> asFailure(UserError error) {
        return Optional.of(Failure.noResult(workspace.show(String.valueOf(error.getMessage()))));
    }

    ScenarioReport report(Scenario scenario, @Nullable Ran ran, Optional<Failure> failure, List<String> moreWarnings)
            throws IOException {
        RunResult result = ran == null ? null : ran.result();
        List<String> warnings = new ArrayList<>(scenario.warnings());
        if (result != null) {
            warnings.addAll(ScenarioReport.warningsOf(result));
        }
        if (result != null && runFailure(scenario, requireNonNull(ran)).isEmpty()) {
            warnings.addAll(new RunJudge(scenario, result, remedies).warnings());
        }
        if (ran != null && ran.basis() == null) {
            warnings.add(
                    "It ran under an older release of the plugin, which notices fewer changes. Run it again: mvn verify");
        }
        warnings.addAll(moreWarnings);
        String log =
                ran != null && Files.exists(workspace.log(scenario)) ? workspace.show(workspace.log(scenario)) : null;
        Failure blamed = failure.isPresent() && result != null
                ? InputEncoding.blame(scenario, failure.get())
                : failure.orElse(null);
        if (blamed != null && result != null && Files.exists(workspace.work(scenario))) {
            blamed = blamed.with("What the steps wrote to @{mr.work}: " + workspace.show(workspace.work(scenario)));
        }
        long millis = ran == null ? 0 : ran.millis();
        return new ScenarioReport(
                scenario.job(),
                scenario.name(),
                millis,
                blamed,
                result,
                log,
                rerun(scenario, "verify"),
                null,
                warnings.stream().distinct().toList());
    }

    public String rerun(Scenario scenario, String goals) {
        return commands.selecting(List.of(scenario.isAdhoc() ? scenario.job() : scenario.id()))
                .of(goals);
    }
}
