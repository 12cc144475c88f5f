package io.github.mrmaven.goal;

import io.github.mrmaven.fork.Forks;
import io.github.mrmaven.plan.Plan;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.EngineAddress;
import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.run.EngineClient;
import io.github.mrmaven.run.Placement;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The goals that look after an engine, and run no scenario. */
public record EngineGoals(Plan plan, EngineClient client, Console console) {
    private static final int WARM_UP_JOBS = 20;

    /** Leaves the embedded engine running between builds. */
    public void start() throws IOException, InterruptedException {
        Forks forks = new Forks(client.forks.module(), client.forks.options().withoutAgents());
        forks.module().keepRunning();
        EngineAddress address = client.engine.reach(forks, "", true).address();
        if (forks.call(new Request.WarmUp(address, WARM_UP_JOBS), progress -> {}).steps().stream()
                .anyMatch(StepResult::failed)) {
            forks.module().stopKept();
            throw new UserError("The engine started but can't run a job. Run mvn verify, whose job.log will say why.");
        }
        console.info("HDFS and a worker are running for this module's builds, until mvn mr:stop or "
                + Launch.LEASE.toMinutes() + " idle minutes.");
    }

    /** Removes what the plugin put on a cluster: everything, or only what the plan's scenarios did. */
    public void clean(boolean everything) throws IOException, InterruptedException {
        if (!client.engine.isShared()) {
            console.info(
                    Words.pasteable(
                            "The embedded engines keep their data in target/, which mvn clean removes. For a cluster, add -Dmr.engine=cluster."));
            return;
        }
        List<String> fixedInputs = new ArrayList<>();
        for (Scenario scenario : plan.scenarios()) {
            scenario.inputs().stream()
                    .map(Scenario.InputFile::destination)
                    .filter(client.engine.layout()::isFixed)
                    .map(client.place(scenario, false, false)::path)
                    .forEach(fixedInputs::add);
            Records.delete(plan.workspace().folder(scenario), Records.Staged.class);
        }
        List<String> folders = everything
                ? null
                : plan.scenarios().stream().map(Placement::folderName).toList();
        Request.Cleaned cleaned = client.engine.clean(client.forks, new Request.Clean(folders, fixedInputs));
        cleaned.removed().forEach(path -> console.info("removed " + path));
        cleaned.kept().forEach(path -> console.info("kept " + path));
    }
}
