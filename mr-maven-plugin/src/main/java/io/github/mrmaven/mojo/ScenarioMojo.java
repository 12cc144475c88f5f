package io.github.mrmaven.mojo;

import io.github.mrmaven.goal.Goals;
import io.github.mrmaven.goal.Preload;
import io.github.mrmaven.goal.ReportPolicy;
import io.github.mrmaven.maven.MavenExecutions;
import io.github.mrmaven.maven.ModuleReader;
import io.github.mrmaven.maven.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecutionException;

/** A goal that works on the selected scenarios. */
public abstract class ScenarioMojo extends GoalMojo {
    /** The later goal that would report a goal's failed scenarios. */
    private static final Map<String, String> REPORTED_BY = Map.of("stage", "run", "run", "check", "fetch", "check");

    ScenarioMojo() {}

    abstract void execute(Goals goals, Settings settings) throws IOException, InterruptedException;

    ModuleReader.Needs needs() {
        return ModuleReader.Needs.SCENARIOS;
    }

    /** Refuses what would only be misunderstood by the planning of scenarios. */
    void validate(Settings settings) {}

    @Override
    final void execute(ModuleReader module, boolean bound)
            throws IOException, InterruptedException, MojoExecutionException {
        validate(module.settings());
        Preload.startOnce();
        MavenExecutions executions = executions();
        Optional<Goals> goals = module.prepare(executions, onFailure(executions, module, bound), needs());
        if (goals.isPresent()) {
            execute(goals.get(), module.settings());
        } else {
            module.console().info("No scenarios to run in this module.");
        }
    }

    private ReportPolicy.OnFailure onFailure(MavenExecutions executions, ModuleReader module, boolean bound) {
        Settings settings = module.settings();
        String later = REPORTED_BY.get(module.xml().execution().getGoal());
        if (later != null && (settings.flag("deferFailure") || executions.isFollowedBy(later))) {
            return ReportPolicy.OnFailure.DEFER;
        }
        return bound && settings.mavenFlag("maven.test.failure.ignore")
                ? ReportPolicy.OnFailure.REPORT_ONLY
                : ReportPolicy.OnFailure.FAIL;
    }
}
