package io.github.mrmaven.maven;

import io.github.mrmaven.files.FileTree;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;

/** Another module of the build, and the artifact of it that the jobs use. */
record UsedModule(MavenProject module, Artifact artifact) {
    static List<UsedModule> among(Collection<Artifact> artifacts, PluginXml xml) {
        return xml.session().getAllProjects().stream()
                .flatMap(module -> artifacts.stream()
                        .filter(artifact -> artifact.getGroupId().equals(module.getGroupId())
                                && artifact.getArtifactId().equals(module.getArtifactId())
                                && artifact.getBaseVersion().equals(module.getVersion()))
                        .map(artifact -> new UsedModule(module, artifact)))
                .toList();
    }

    ModulePart part() {
        return new ModulePart(module, "tests".equals(artifact.getClassifier()));
    }

    /** The build uses an installed jar, as it does with {@code -pl} or when it compiles nothing. */
    boolean isInstalled() {
        File jar = artifact.getFile();
        return jar != null
                && !jar.equals(module.getFile())
                && !jar.toPath().startsWith(module.getBuild().getDirectory());
    }

    /** The time of its newest source or POM. */
    static long lastSave(ModulePart part, PluginXml xml) throws IOException {
        return Math.max(
                FileTree.newest(List.copyOf(ProjectSources.listing(part, xml).get())),
                lastSaveOfPoms(part.module(), xml));
    }

    /** With its parents'. This build has not read one that was saved after its start. */
    static long lastSaveOfPoms(MavenProject module, PluginXml xml) {
        long start = xml.session().getStartTime().toInstant().toEpochMilli();
        return Stream.iterate(module, xml.session().getAllProjects()::contains, MavenProject::getParent)
                .flatMap(pom -> Stream.ofNullable(PomPlace.fileOf(pom)))
                .mapToLong(File::lastModified)
                .filter(saved -> saved < start)
                .max()
                .orElse(0);
    }

    Optional<String> outdatedJar(PluginXml xml) throws IOException {
        if (!isInstalled()) {
            return Optional.empty();
        }
        return artifact.getFile().lastModified() < lastSave(part(), xml)
                ? Optional.of(
                        "The jobs use a jar of " + module.getArtifactId()
                                + " that is older than its sources or its POM. Build it in the same run: mvn verify, with -am if there is a -pl.")
                : Optional.empty();
    }
}
