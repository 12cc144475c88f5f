package io.github.mrmaven.mojo;

import io.github.mrmaven.maven.Settings;
import io.github.mrmaven.pipeline.Build;
import io.github.mrmaven.pipeline.CheckGoal;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compares the fetched outputs with the golden files, writes the reports, and fails the build on a difference. */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class CheckMojo extends ScenarioMojo {
    @Override
    void execute(Build build, Settings settings) throws IOException {
        new CheckGoal(build).execute();
    }
}
