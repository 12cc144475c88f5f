package io.github.mrmaven.maven;

import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.pipeline.ProjectCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Describes a Maven project's code to the pipeline. */
public final class ProjectCodes {
    private ProjectCodes() {}

    public static ProjectCode of(MavenProject project, MavenSession session, boolean compiledInThisBuild) {
        List<Artifact> libraries = project.getArtifacts().stream()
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
        return new ProjectCode(
                Path.of(project.getBuild().getSourceDirectory()),
                Path.of(project.getBuild().getOutputDirectory()),
                files(libraries.stream()),
                own.stream().map(Artifact::getId).toList(),
                files(own.stream().filter(mayChange)),
                compiledInThisBuild);
    }

    private static List<Path> files(Stream<Artifact> artifacts) {
        return artifacts.map(artifact -> artifact.getFile().toPath()).toList();
    }
}
