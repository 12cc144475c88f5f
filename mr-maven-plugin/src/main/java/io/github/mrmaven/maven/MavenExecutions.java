package io.github.mrmaven.maven;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Selection;
import io.github.mrmaven.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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
    private final LifecycleExecutor lifecycle;
    private final MavenSession session;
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
        this.lifecycle = lifecycle;
        this.session = session;
        this.current = current;
        this.tasks = tasks;
        typed = session.getUserProperties();
        List<MojoExecution> all = planOfModule();
        int index = IntStream.range(0, all.size())
                .filter(i -> isOurs(all.get(i), current.getGoal())
                        && all.get(i).getExecutionId().equals(current.getExecutionId()))
                .findFirst()
                .orElse(all.size());
        before = all.subList(0, index);
        after = all.subList(Math.min(index + 1, all.size()), all.size());
    }

    /** Maven plans an aggregating goal for the top project alone, so this module need not know its plugin. */
    private List<MojoExecution> planOfModule() throws MojoExecutionException {
        try {
            return plan(lifecycle, session, false, tasks);
        } catch (MojoExecutionException unresolved) {
            return plan(
                    lifecycle,
                    session,
                    false,
                    tasks.stream().filter(this::isKnownHere).toList());
        }
    }

    private boolean isKnownHere(String task) {
        try {
            plan(lifecycle, session, false, List.of(task));
            return true;
        } catch (MojoExecutionException unresolved) {
            return !task.contains(":");
        }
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

    /** True if these goals have run, and whatever the phase has to finish their work. */
    boolean hasBuilt(String phase, String... goals) {
        if (!before.stream().map(MojoExecution::getGoal).toList().containsAll(List.of(goals))) {
            return false;
        }
        return current.getSource() == MojoExecution.Source.LIFECYCLE || hasAll(before, session, phase, phase::equals);
    }

    /** True if all that the module has up to this phase has run. */
    boolean hasReached(String phase) {
        return current.getSource() == MojoExecution.Source.LIFECYCLE || hasAll(before, session, phase, any -> true);
    }

    private boolean hasAll(List<MojoExecution> done, MavenSession of, String lastPhase, Predicate<String> counts) {
        Set<String> names = done.stream().map(MavenExecutions::name).collect(Collectors.toSet());
        try {
            return plan(lifecycle, of, false, List.of(lastPhase)).stream()
                    .filter(step -> counts.test(step.getLifecyclePhase()))
                    .allMatch(step -> names.contains(name(step)));
        } catch (MojoExecutionException unresolved) {
            return false;
        }
    }

    /** Its own text leaves out the goal until Maven has loaded the plugin. */
    private static String name(MojoExecution step) {
        return String.join(":", step.getGroupId(), step.getArtifactId(), step.getGoal(), step.getExecutionId());
    }

    /** Newly compiled classes look current by their times, whatever else the build leaves out. */
    List<String> unfinishedClasses(ModulePart part) {
        if (current.getSource() == MojoExecution.Source.LIFECYCLE
                || !session.getProjects().contains(part.module())) {
            return List.of();
        }
        String phase = part.lastPhase();
        String goal = part.tests() ? "testCompile" : "compile";
        MavenSession of = VerifyPlan.sessionOf(part.module(), session);
        List<MojoExecution> done = part.module().equals(session.getCurrentProject()) ? before : typedPhases(of);
        return done.stream().anyMatch(step -> step.getGoal().equals(goal)) && !hasAll(done, of, phase, phase::equals)
                ? List.of("This build compiles, but leaves out what the POM of "
                        + part.module().getArtifactId() + " does in the phase " + phase
                        + ". Name that phase in place of " + (part.tests() ? "test-compile." : "compile."))
                : List.of();
    }

    private List<MojoExecution> typedPhases(MavenSession of) {
        try {
            return plan(
                    lifecycle,
                    of,
                    false,
                    tasks.stream().filter(task -> !task.contains(":")).toList());
        } catch (MojoExecutionException unresolved) {
            return List.of();
        }
    }

    /** About runs of this scenario whose output no check compares. */
    List<String> warnings(Scenario scenario, boolean checkedLater) {
        List<MojoExecution> selecting = Stream.of(before, List.of(current), after)
                .flatMap(List::stream)
                .filter(execution -> isOurs(execution, "check") || isBoundRun(execution))
                .filter(execution -> selects(execution, scenario))
                .toList();
        if (!checkedLater
                && looksLikeATest()
                && (selecting.isEmpty() || isBoundRun(selecting.get(selecting.size() - 1)))) {
            return List.of(
                    "No check in this build compares the last outputs of job " + scenario.job()
                            + ", so a wrong one passes. Add"
                            + Words.pasteable(
                                    " <goal>check</goal> to the plugin's execution, or -Dmr.deferFailure if a later Maven run checks."));
        }
        return IntStream.range(1, selecting.size()).anyMatch(i -> areTwoRuns(selecting.get(i - 1), selecting.get(i)))
                ? List.of(Scenario.RUN_TWICE + scenario.job() + " twice with no check between, so the first outputs"
                        + " are never compared. Give each execution a check, and <phase>integration-test</phase>.")
                : List.of();
    }

    /** The same execution comes twice if two phases are typed, and then runs the same. */
    private boolean areTwoRuns(MojoExecution first, MojoExecution second) {
        return isBoundRun(first)
                && isBoundRun(second)
                && !first.getExecutionId().equals(second.getExecutionId());
    }

    private boolean isBoundRun(MojoExecution execution) {
        return isOurs(execution, "run") && execution.getSource() == MojoExecution.Source.LIFECYCLE;
    }

    /** A build that stops short of the phase verify, where the POM has a check, does not. */
    private boolean looksLikeATest() {
        List<PluginExecution> declared = current.getPlugin().getExecutions();
        boolean stopsShort = tasks.stream().noneMatch(List.of("verify", "install", "deploy")::contains)
                && declared.stream().anyMatch(execution -> execution.getGoals().contains("check"));
        return current.getSource() == MojoExecution.Source.LIFECYCLE && !stopsShort && !isFollowedBy("accept");
    }

    /** An execution may skip itself, narrow the selection or have jobs or data of its own, unless the command line decides for all. */
    private boolean selects(MojoExecution execution, Scenario scenario) {
        PluginExecution declared = execution.getPlugin().getExecutionsAsMap().get(execution.getExecutionId());
        Xpp3Dom own = declared == null ? null : (Xpp3Dom) declared.getConfiguration();
        PluginXml xml = new PluginXml(session, session.getCurrentProject(), current);
        UnaryOperator<String> inPom = name -> {
            String written = own == null || own.getChild(name) == null
                    ? null
                    : own.getChild(name).getValue();
            return Objects.toString(
                    xml.evaluate(written == null || written.isEmpty() ? "${mr." + name + "}" : written), "");
        };
        UnaryOperator<String> setting = name -> typed.containsKey("mr." + name) ? "" : inPom.apply(name);
        List<String> jobs = Stream.ofNullable(own == null ? null : own.getChild("jobs"))
                .flatMap(all -> Stream.of(all.getChildren()))
                .flatMap(job -> Stream.ofNullable(job.getChild("id")))
                .map(id -> xml.filled(Objects.toString(id.getValue(), "")))
                .toList();
        return !Boolean.parseBoolean(setting.apply("skip"))
                && setting.apply("input").isBlank()
                && (jobs.isEmpty() || jobs.contains(scenario.job()))
                && new Selection(setting.apply("only"), xml.project().getArtifactId())
                        .selects(scenario.job(), scenario.name());
    }

    private boolean isOurs(MojoExecution execution, String goal) {
        return execution.getArtifactId().equals(current.getArtifactId())
                && execution.getGoal().equals(goal);
    }
}
