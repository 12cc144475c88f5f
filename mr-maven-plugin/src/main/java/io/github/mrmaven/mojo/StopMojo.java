package io.github.mrmaven.mojo;

import io.github.mrmaven.maven.Settings;
import io.github.mrmaven.pipeline.Build;
import io.github.mrmaven.pipeline.ResidentGoals;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Ends what the goal start left running. */
@Mojo(name = "stop", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class StopMojo extends ScenarioMojo {
    @Override
    boolean needsEmbeddedEngine() {
        return true;
    }

    @Override
    void execute(Build build, Settings settings) throws IOException {
        new ResidentGoals(build).stop();
    }
}
