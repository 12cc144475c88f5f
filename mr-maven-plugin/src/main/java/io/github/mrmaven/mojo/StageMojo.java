package io.github.mrmaven.mojo;

import io.github.mrmaven.maven.Settings;
import io.github.mrmaven.pipeline.Build;
import io.github.mrmaven.pipeline.StageGoal;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Copies each scenario's input to HDFS: only what changed, and removes what is gone. */
@Mojo(
        name = "stage",
        defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class StageMojo extends ScenarioMojo {
    @Override
    void execute(Build build, Settings settings) throws IOException, InterruptedException {
        new StageGoal(build).execute();
    }

    @Override
    List<String> reportingGoals() {
        return List.of("run");
    }
}
