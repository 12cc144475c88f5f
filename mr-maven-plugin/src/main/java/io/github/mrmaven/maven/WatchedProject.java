package io.github.mrmaven.maven;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.goal.Goals;
import io.github.mrmaven.goal.ReportPolicy;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.watch.WatchedModule;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Builds a module again and again inside this Maven, with its own plugins and settings. */
final class WatchedProject implements WatchedModule {
    private final VerifyPlan plan;
    private final MavenProject project;
    private final VerifyPlan.Extent extent;
    private final ModuleReader top;
    private final LifecycleExecutor lifecycle;
    private final List<ModulePart> parts;
    private final List<IOSupplier<Set<Path>>> listings;

    WatchedProject(VerifyPlan plan, VerifyPlan.Extent extent, ModuleReader top, LifecycleExecutor lifecycle) {
        this.plan = plan;
        this.extent = extent;
        this.top = top;
        this.lifecycle = lifecycle;
        project = plan.xml().project();
        parts = Stream.of(false, true)
                .limit(extent.tests() ? 2 : 1)
                .map(tests -> new ModulePart(project, tests))
                .toList();
        listings = parts.stream()
                .map(part -> ProjectSources.listing(part, plan.xml()))
                .toList();
    }

    @Override
    public Workspace workspace() {
        return ModuleReader.workspace(project);
    }

    @Override
    public Collection<Path> sources() throws IOException {
        Set<Path> files = new TreeSet<>();
        for (IOSupplier<Set<Path>> listing : listings) {
            files.addAll(listing.get());
        }
        // An argument may name the copy of a test resource.
        ModulePart tests = new ModulePart(project, true);
        tests.declaredResources().stream()
                .filter(resource -> !workspace().project().startsWith(tests.folder(resource)))
                .forEach(resource -> files.addAll(tests.copies(resource).keySet()));

        return files;
    }

    @Override
    public List<Path> classFolders() {
        return parts.stream().map(ModulePart::output).toList();
    }

    @Override
    public boolean dependsOn(WatchedModule other) {
        return other instanceof WatchedProject module
                && top.xml()
                        .session()
                        .getProjectDependencyGraph()
                        .getUpstreamProjects(project, true)
                        .contains(module.project);
    }

    @Override
    public boolean isBuiltHere(Path file) {
        return top.xml().session().getProjects().stream()
                .anyMatch(module -> file.startsWith(module.getBuild().getDirectory()));
    }

    @Override
    public void build(Collection<Path> earlierSources) throws IOException {
        Set<Path> sources = new HashSet<>(earlierSources);
        sources.addAll(sources());
        removeProducts(sources, new ModulePart(project, false));
        // Test resources are copied even if no test is compiled.
        removeProducts(sources, new ModulePart(project, true));
        if (extent.packages()) {
            removeJar();
            detachArtifacts();
        }
        execute(plan.build(extent));
        publish(project.getExecutionProject());
    }

    /** The jar plugin refuses to replace an artifact's file, and Shade would start from its own last jar. */
    private void removeJar() throws IOException {
        File last = project.getArtifact().getFile();
        project.getArtifact().setFile(null);
        Files.deleteIfExists(CodeReader.usualJar(project));
        if (last != null && last.getName().endsWith(".jar") && isBuiltHere(last.toPath())) {
            Files.deleteIfExists(last.toPath());
        }
    }

    /** The source plugin refuses to attach twice. By reflection, for Maven 4 offers no way to shorten the list. */
    private void detachArtifacts() {
        try {
            Method setter = MavenProject.class.getDeclaredMethod("setAttachedArtifacts", List.class);
            setter.setAccessible(true);
            setter.invoke(project, new ArrayList<Artifact>());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Maven built a copy of the project, and looks in the original for what other modules depend on. */
    @SuppressWarnings("deprecation") // MavenProjectHelper, its successor, can't attach an artifact that exists.
    private void publish(MavenProject built) throws IOException {
        File packaged = extent.packages() ? built.getArtifact().getFile() : null;
        if (packaged != null) {
            project.getArtifact().setFile(packaged);
        } else if (project.getArtifact().getArtifactHandler().isAddedToClasspath()) {
            project.getArtifact()
                    .setFile(Files.createDirectories(parts.get(0).output()).toFile());
        }
        built.getAttachedArtifacts().stream()
                .filter(attached -> !project.getAttachedArtifacts().contains(attached))
                .forEach(project::addAttachedArtifact);
        project.addLifecyclePhase("compile");
        if (extent.tests()) {
            project.addLifecyclePhase("test-compile");
        }
    }

    /** Plugins go by times, which miss a deleted file, a save during the last build, and classes from an IDE. */
    private void removeProducts(Set<Path> sources, ModulePart part) throws IOException {
        Path javaRoot = part.javaFolder();
        Path output = part.output();
        Set<Path> compiled = new HashSet<>();
        for (Path source : sources) {
            if (source.startsWith(javaRoot)) {
                compiled.add(output.resolve(javaRoot.relativize(source)));
            }
            for (Resource resource : part.resources()) {
                Path root = part.folder(resource);
                Path copy = source.startsWith(root)
                        ? part.copyFolder(resource)
                                .resolve(root.relativize(source))
                                .normalize()
                        : source;
                if (copy.startsWith(output) && !copy.equals(source) && Files.isRegularFile(copy)) {
                    Files.deleteIfExists(copy);
                }
            }
        }
        // A class of no source may have been unpacked here by a plugin that does so only once.
        for (Path folder :
                compiled.stream().map(file -> requireNonNull(file.getParent())).collect(Collectors.toSet())) {
            for (Path file : FileTree.children(folder)) {
                String name = FileTree.name(file);
                if (name.endsWith(".class")
                        && compiled.contains(
                                FileNames.resolve(folder, name.replaceFirst("(?s)(?:\\$.*)?\\.class$", ".java")))) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** As a forked lifecycle, which works on a copy of the project, so nothing adds up from round to round. */
    private void execute(List<MojoExecution> steps) {
        MavenSession session = top.xml().session();
        MojoExecution fork = new MojoExecution(top.xml().execution().getMojoDescriptor());
        fork.setForkedExecutions(
                project.getGroupId() + ":" + project.getArtifactId() + ":" + project.getVersion(), steps);
        // The next copy would keep the last one alive.
        project.setExecutionProject(null);
        ExecutionListener listener = session.getRequest().getExecutionListener();
        session.getRequest().setExecutionListener(null);
        try {
            lifecycle.executeForkedExecutions(fork, session);
        } catch (LifecycleExecutionException e) {
            throw new UserError(String.valueOf(e.getMessage()), e);
        } finally {
            session.getRequest().setExecutionListener(listener);
        }
    }

    @Override
    public Optional<Goals> prepare() throws IOException {
        MavenProject built = project.getExecutionProject();
        PluginXml xml = new PluginXml(
                VerifyPlan.sessionOf(built, top.xml().session()),
                built,
                plan.xml().execution());
        Problems problems = new Problems();
        Settings settings = new Settings(xml, problems);
        if (!VerifyPlan.runsScenarios(xml, settings)) {
            return Optional.empty();
        }
        ModuleContext.beginRound(built);
        return new ModuleReader(
                        xml, settings, problems, top.resolver(), top.dependencies(), top.toolchains(), top.console())
                .prepare(plan.executions(), ReportPolicy.OnFailure.REPORT_ONLY, ModuleReader.Needs.WATCHED_SCENARIOS);
    }
}
