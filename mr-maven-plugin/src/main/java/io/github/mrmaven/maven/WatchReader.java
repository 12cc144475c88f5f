package io.github.mrmaven.maven;

import io.github.mrmaven.watch.Watch;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** Watches the modules of this Maven run that use the plugin, and those that they depend on. */
public record WatchReader(ModuleReader top, LifecycleExecutor lifecycle) {
    private static final List<String> MAVEN_FILES = List.of("maven.config", "jvm.config", "extensions.xml");

    public void run() throws IOException, InterruptedException, MojoExecutionException {
        MavenSession session = top.xml().session();
        String ourKey = top.xml().execution().getPlugin().getKey();
        Set<MavenProject> needed = new HashSet<>();
        for (MavenProject project : session.getProjects()) {
            if (project.getPlugin(ourKey) != null) {
                needed.add(project);
                needed.addAll(session.getProjectDependencyGraph().getUpstreamProjects(project, true));
            }
        }
        List<MavenProject> projects =
                session.getProjects().stream().filter(needed::contains).toList();
        List<VerifyPlan> plans = new ArrayList<>();
        for (MavenProject project : projects) {
            plans.add(VerifyPlan.of(project, top.xml(), lifecycle));
        }
        if (!plans.isEmpty() && plans.stream().noneMatch(VerifyPlan::runsScenarios)) {
            top.console().info(Settings.SKIPPED);
            return;
        }
        List<WatchedProject> modules = withExtents(plans, projects);
        List<Closeable> watches = new ArrayList<>();
        // A plugin that opens a resource's URL would read a module's jar as it was in the first round.
        boolean cachedJars = URLConnection.getDefaultUseCaches("jar");
        URLConnection.setDefaultUseCaches("jar", false);
        watches.add(() -> URLConnection.setDefaultUseCaches("jar", cachedJars));
        try {
            for (MavenProject project : projects) {
                watches.add(ModuleContext.beginWatch(project));
            }
            new Watch(modules, poms(session, projects), top.console()).run(System.in);
        } finally {
            IOUtils.close(watches.toArray(Closeable[]::new));
        }
    }

    private List<WatchedProject> withExtents(List<VerifyPlan> plans, List<MavenProject> projects) {
        boolean withTests = plans.stream().anyMatch(VerifyPlan::usesTests);
        boolean builtFiles = plans.stream().anyMatch(plan -> Uncheck.get(plan::usesBuiltFiles));
        List<WatchedProject> modules = new ArrayList<>();
        for (VerifyPlan plan : plans) {
            VerifyPlan.Extent asLibrary = plan.extentFor(projects);
            boolean unpacksLate = UnpackedCopies.areMadeAfterCompiling(
                    new ModulePart(plan.xml().project(), false));
            VerifyPlan.Extent extent = new VerifyPlan.Extent(
                    withTests || asLibrary.tests(), builtFiles || asLibrary.packages() || unpacksLate);
            modules.add(new WatchedProject(plan, extent, top, lifecycle));
        }
        return modules;
    }

    private Set<Path> poms(MavenSession session, List<MavenProject> watched) {
        Set<Path> poms = new TreeSet<>(DependencyFiles.of(watched, top.resolver(), session.getRepositorySession()));
        session.getAllProjects().stream()
                .flatMap(PomPlace::withParents)
                .flatMap(project -> Stream.ofNullable(PomPlace.fileOf(project)))
                .forEach(file -> poms.add(file.toPath()));
        Stream.ofNullable(session.getRequest().getMultiModuleProjectDirectory())
                .forEach(root -> MAVEN_FILES.forEach(
                        name -> poms.add(root.toPath().resolve(".mvn").resolve(name))));
        return poms;
    }
}
