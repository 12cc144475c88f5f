package io.github.mrmaven.maven;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Selection;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What else this Maven run does to the module, before and after the current goal. */
public final class MavenExecutions {
    private final MojoExecution current;
    private final List<String> tasks;
    private final Properties typed;
    private final List<MojoExecution> before;
    private final List<MojoExecution> after;

    public MavenExecutions(LifecycleExecutor lifecycle, MavenSession session, MojoExecution current)
            throws MojoExecutionException {
        this(
                lifecycle,
                session,
                current,
                session.getGoals().isEmpty()
                        ? List.of(session.getTopLevelProject()
                                .getDefaultGoal()
                                .strip()
                                .split("\\s+"))
                        : session.getGoals());
    }

    /** As if the command line had these phases and goals. */
    MavenExecutions(LifecycleExecutor lifecycle, MavenSession session, MojoExecution current, List<String> tasks)
            throws MojoExecutionException {
        this.current = current;
        this.tasks = tasks;
        typed = session.getUserProperties();
        List<MojoExecution> all = plan(lifecycle, session, false, tasks);
        int index = IntStream.range(0, all.size())
                .filter(i -> isOurs(all.get(i), current.getGoal())
                        && all.get(i).getExecutionId().equals(current.getExecutionId()))
                .findFirst()
                .orElse(all.size());
        before = all.subList(0, index);
        after = all.subList(Math.min(index + 1, all.size()), all.size());
    }

    static List<MojoExecution> plan(
            LifecycleExecutor lifecycle, MavenSession session, boolean configured, List<String> tasks)
            throws MojoExecutionException {
        try {
            return lifecycle
                    .calculateExecutionPlan(session, configured, tasks.toArray(String[]::new))
                    .getMojoExecutions();
        } catch (Exception e) {
            // It declares ten checked exceptions.
            throw new MojoExecutionException("Maven's plan for this build can't be made", e);
        }
    }

    public boolean isFollowedBy(String goal) {
        return after.stream().anyMatch(execution -> isOurs(execution, goal));
    }

    public boolean hasRun(String... goals) {
        return before.stream().map(MojoExecution::getGoal).toList().containsAll(List.of(goals));
    }

    /**
     * True if the build looks like a test of this scenario but never compares its output. One that stops short of the
     * phase verify, where the POM has a check, does not look so.
     */
    boolean leavesUnchecked(Scenario scenario) {
        List<PluginExecution> declared = current.getPlugin().getExecutions();
        boolean stopsShort = tasks.stream().noneMatch(List.of("verify", "install", "deploy")::contains)
                && declared.stream().anyMatch(execution -> execution.getGoals().contains("check"));
        return current.getSource() == MojoExecution.Source.LIFECYCLE
                && !stopsShort
                && !isFollowedBy("accept")
                && Stream.of(before, List.of(current), after)
                        .flatMap(List::stream)
                        .noneMatch(execution -> isOurs(execution, "check") && selects(execution, scenario));
    }

    /** An execution may skip itself or narrow the selection, unless the command line decides for all. */
    private boolean selects(MojoExecution check, Scenario scenario) {
        PluginExecution declared = check.getPlugin().getExecutionsAsMap().get(check.getExecutionId());
        Xpp3Dom own = declared == null ? null : (Xpp3Dom) declared.getConfiguration();
        UnaryOperator<String> setting =
                name -> own == null || own.getChild(name) == null || typed.containsKey("mr." + name)
                        ? ""
                        : Objects.toString(own.getChild(name).getValue(), "");
        return !Boolean.parseBoolean(setting.apply("skip"))
                && new Selection(setting.apply("only")).selects(scenario.job(), scenario.name());
    }

    private boolean isOurs(MojoExecution execution, String goal) {
        return execution.getArtifactId().equals(current.getArtifactId())
                && execution.getGoal().equals(goal);
    }
}
