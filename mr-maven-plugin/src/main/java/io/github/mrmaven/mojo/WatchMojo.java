package io.github.mrmaven.mojo;

import io.github.mrmaven.goal.Preload;
import io.github.mrmaven.maven.ModuleReader;
import io.github.mrmaven.maven.Settings;
import io.github.mrmaven.maven.WatchReader;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.project.artifact.ProjectArtifactsCache;

/** Runs the scenarios, and again after every save, until it is told to quit. It builds what it needs. */
@Mojo(name = "watch", aggregator = true, threadSafe = true)
public final class WatchMojo extends GoalMojo {
    @Inject
    private ProjectArtifactsCache resolvedArtifacts;

    /** Each module decides for itself. */
    @Override
    boolean isSkipped(Settings settings, boolean bound) {
        return false;
    }

    @Override
    void execute(ModuleReader module, boolean bound) throws IOException, InterruptedException, MojoExecutionException {
        Preload.startOnce();
        // Earlier goals of this command may have resolved a module to its jar, which no round rebuilds.
        resolvedArtifacts.flush();
        new WatchReader(module, lifecycle()).run();
    }
}
