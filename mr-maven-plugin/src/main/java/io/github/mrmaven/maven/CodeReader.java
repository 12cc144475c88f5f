package io.github.mrmaven.maven;

import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.fork.HadoopJars;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.text.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.graph.DependencyFilter;
import org.jspecify.annotations.Nullable;

/** Describes a Maven project's code to the core. */
public final class CodeReader {
    private CodeReader() {}

    public static ProjectCode of(
            PluginXml xml, HadoopJars hadoop, ProjectCode.Tests tests, boolean compiledInThisBuild, boolean forCluster)
            throws IOException {
        MavenProject project = xml.project();
        MavenSession session = xml.session();
        boolean substituted = hadoop.substitution().isPresent();
        // Behind another Hadoop, its jars would fill in for classes that are gone, and offer unfit services.
        List<Artifact> libraries = project.getArtifacts().stream()
                .filter(artifact -> !(substituted && HadoopArtifacts.isHadoop(artifact.getId())))
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null)
                .toList();
        Set<String> modules = session.getAllProjects().stream()
                .map(module -> module.getGroupId() + ":" + module.getArtifactId())
                .collect(toSet());
        List<Artifact> own = libraries.stream()
                .filter(artifact -> !HadoopArtifacts.belongsToHadoop(artifact))
                .toList();
        Predicate<Artifact> mayChange = artifact ->
                artifact.isSnapshot() || modules.contains(artifact.getGroupId() + ":" + artifact.getArtifactId());
        List<MavenProject> others = session.getAllProjects().stream()
                .filter(module -> own.stream()
                        .anyMatch(artifact -> artifact.getGroupId().equals(module.getGroupId())
                                && artifact.getArtifactId().equals(module.getArtifactId())))
                .toList();
        return new ProjectCode(
                ProjectSources.of(List.of(project), xml),
                others.isEmpty() ? null : ProjectSources.of(others, xml),
                Path.of(project.getBuild().getOutputDirectory()),
                files(libraries.stream()),
                own.stream().map(Artifact::getId).toList(),
                files(own.stream().filter(mayChange)),
                files(own.stream().filter(artifact -> artifact.getGroupId().equals(project.getGroupId()))),
                files(own.stream().filter(artifact -> !Artifact.SCOPE_PROVIDED.equals(artifact.getScope()))),
                files(own.stream().filter(artifact -> Artifact.SCOPE_PROVIDED.equals(artifact.getScope()))),
                substituted ? inherited(libraries, hadoop) : List.of(),
                tests,
                forCluster ? packagedJar(project) : null,
                compiledInThisBuild);
    }

    private static List<Path> inherited(List<Artifact> libraries, HadoopJars hadoop) {
        Set<String> names = hadoop.client().stream()
                .map(jar -> FileTree.name(jar).replaceFirst("-\\d.*", ""))
                .collect(toSet());
        return files(libraries.stream()
                .filter(HadoopArtifacts::belongsToHadoop)
                .filter(artifact -> !names.contains(artifact.getArtifactId())));
    }

    /** Resolved only on demand: a build that has no such step need not be able to. */
    static ProjectCode.Tests tests(PluginXml xml, ProjectDependenciesResolver resolver, boolean compiledInThisBuild)
            throws IOException {
        MavenProject project = xml.project();
        List<Path> classpath =
                new ArrayList<>(List.of(Path.of(project.getBuild().getTestOutputDirectory())));
        Set<String> used = new HashSet<>();
        // What a test library has only through Hadoop, the engine has already.
        DependencyFilter wanted = (node, parents) -> node.getDependency() != null
                && node.getDependency().getScope().equals(Artifact.SCOPE_TEST)
                && Stream.concat(Stream.of(node), parents.stream())
                        .noneMatch(link -> HadoopArtifacts.isHadoop(String.valueOf(link.getArtifact())));
        try {
            resolver
                    .resolve(new DefaultDependencyResolutionRequest(
                                    project, xml.session().getRepositorySession())
                            .setResolutionFilter(wanted))
                    .getResolvedDependencies()
                    .stream()
                    .filter(dependency ->
                            dependency.getArtifact().getExtension().equals("jar")
                                    || dependency.getArtifact().getFile().isDirectory())
                    .map(dependency -> dependency.getArtifact())
                    .forEach(artifact -> {
                        classpath.add(artifact.getFile().toPath());
                        used.add(artifact.getGroupId() + ":" + artifact.getArtifactId());
                    });
        } catch (org.apache.maven.project.DependencyResolutionException e) {
            throw new UserError("A step has <classpathScope>test</classpathScope>. " + e.getMessage(), e);
        }
        Path base = project.getBasedir().toPath();
        List<Path> places = new ArrayList<>(
                List.of(base.resolve("src/test"), Path.of(project.getBuild().getTestSourceDirectory())));
        project.getTestResources().stream()
                .filter(resource -> resource.getLocation("") != null)
                .forEach(resource -> places.add(base.resolve(resource.getDirectory())));
        xml.session().getAllProjects().stream()
                .filter(module -> used.contains(module.getGroupId() + ":" + module.getArtifactId()))
                .forEach(module -> places.add(module.getBasedir().toPath().resolve("src/main")));
        Set<Path> sources = new TreeSet<>();
        for (Path place : places) {
            sources.addAll(FileTree.files(place, FileTree::isNotLitter));
        }
        sources.removeIf(file -> file.startsWith(Planner.scenariosRoot(base))
                || file.startsWith(project.getBuild().getDirectory()));
        return new ProjectCode.Tests(List.copyOf(sources), classpath, compiledInThisBuild);
    }

    /** About modules whose installed jar this build uses, as it does with {@code -pl} or when it compiles nothing. */
    static List<String> outdatedModules(PluginXml xml) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (MavenProject module : xml.session().getAllProjects()) {
            Artifact used = xml.project().getArtifactMap().get(module.getGroupId() + ":" + module.getArtifactId());
            if (used != null
                    && used.getFile() != null
                    && used.getBaseVersion().equals(module.getVersion())
                    && !used.getFile().toPath().startsWith(module.getBuild().getDirectory())
                    && used.getFile().lastModified()
                            < FileTree.newest(FileTree.files(
                                    module.getBasedir().toPath().resolve("src/main"), FileTree::isNotLitter))) {
                warnings.add(
                        "The jobs use a jar of " + module.getArtifactId()
                                + " that is older than its sources. Build it in the same run: mvn verify, with -am if there is a -pl.");
            }
        }
        return warnings;
    }

    /** This build's jar, or an earlier one's if it holds today's classes. It may hold more, as a shaded one does. */
    private static @Nullable Path packagedJar(MavenProject project) throws IOException {
        File packaged = project.getArtifact().getFile();
        if (packaged != null && packaged.isFile()) {
            return packaged.toPath();
        }
        Path earlier =
                Path.of(project.getBuild().getDirectory(), project.getBuild().getFinalName() + ".jar");
        Path classes = Path.of(project.getBuild().getOutputDirectory());
        if (!Files.isRegularFile(earlier)) {
            return null;
        }
        try (java.nio.file.FileSystem jar = FileSystems.newFileSystem(earlier)) {
            for (Path file : FileTree.files(classes, FileTree::isNotLitter)) {
                Path entry = jar.getPath(FileNames.relative(classes, file));
                if (!Files.exists(entry) || Files.mismatch(file, entry) >= 0) {
                    return null;
                }
            }
        }
        return earlier;
    }

    private static List<Path> files(Stream<Artifact> artifacts) {
        return artifacts.map(artifact -> artifact.getFile().toPath()).toList();
    }
}
