package io.github.mrmaven.maven;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;

/** What else this Maven run does to the module, before and after the current goal. */
public final class BuildPlan {
    private final MojoExecution current;
    private final List<MojoExecution> before;
    private final List<MojoExecution> after;

    public BuildPlan(LifecycleExecutor lifecycle, MavenSession session, MojoExecution current)
            throws MojoExecutionException {
        this.current = current;
        List<MojoExecution> all = executions(lifecycle, session);
        int index = IntStream.range(0, all.size())
                .filter(i -> isOurs(all.get(i), current.getGoal())
                        && all.get(i).getExecutionId().equals(current.getExecutionId()))
                .findFirst()
                .orElse(all.size());
        before = all.subList(0, index);
        after = all.subList(Math.min(index + 1, all.size()), all.size());
    }

    private static List<MojoExecution> executions(LifecycleExecutor lifecycle, MavenSession session)
            throws MojoExecutionException {
        String[] tasks = session.getGoals().isEmpty()
                ? session.getTopLevelProject().getDefaultGoal().strip().split("\\s+")
                : session.getGoals().toArray(String[]::new);
        try {
            return lifecycle.calculateExecutionPlan(session, false, tasks).getMojoExecutions();
        } catch (Exception e) {
            // It declares ten checked exceptions, and Maven has made this same plan once already.
            throw new MojoExecutionException("Maven's plan for this build can't be read", e);
        }
    }

    public boolean isFollowedBy(String goal) {
        return after.stream().anyMatch(execution -> isOurs(execution, goal));
    }

    public boolean hasCompiled() {
        return before.stream().anyMatch(execution -> execution.getGoal().equals("compile"));
    }

    private boolean isOurs(MojoExecution execution, String goal) {
        return execution.getArtifactId().equals(current.getArtifactId())
                && execution.getGoal().equals(goal);
    }
}
