package io.github.mrmaven.maven;

import io.github.mrmaven.files.FileTree;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.PluginExecution;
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

    /** Its own part, then those of the modules that its jar may hold, which need not be on the class path. */
    List<ModulePart> parts(PluginXml xml) {
        Set<MavenProject> bundled = new LinkedHashSet<>();
        boolean bundles = module.getBuildPlugins().stream()
                .flatMap(plugin -> plugin.getExecutions().stream())
                .anyMatch(this::bundlesIntoArtifact);
        if (bundles) {
            addDependencies(module, xml, bundled);
        }
        return Stream.concat(
                        Stream.of(new ModulePart(module, "tests".equals(artifact.getClassifier()))),
                        bundled.stream().map(other -> new ModulePart(other, false)))
                .toList();
    }

    /** A bundle that is attached leaves the plain jar as it is. */
    private boolean bundlesIntoArtifact(PluginExecution execution) {
        String settings = String.valueOf(execution.getConfiguration());
        boolean attached = !Objects.toString(artifact.getClassifier(), "").matches("|tests");
        List<String> goals = execution.getGoals();
        return goals.contains("unpack-dependencies")
                || (goals.contains("shade") && (attached || !settings.contains("<shadedArtifactAttached>true<")))
                || (goals.contains("single")
                        && (attached
                                || settings.contains("<appendAssemblyId>false<")
                                || "false".equals(module.getProperties().getProperty("assembly.appendAssemblyId"))));
    }

    private static void addDependencies(MavenProject user, PluginXml xml, Set<MavenProject> found) {
        for (Dependency dependency : user.getDependencies()) {
            for (MavenProject other : xml.session().getAllProjects()) {
                if (Objects.toString(dependency.getScope(), "compile").matches("compile|runtime")
                        && dependency.getGroupId().equals(other.getGroupId())
                        && dependency.getArtifactId().equals(other.getArtifactId())
                        && other.getVersion().equals(dependency.getVersion())
                        && found.add(other)) {
                    addDependencies(other, xml, found);
                }
            }
        }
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
        for (ModulePart part : isInstalled() ? parts(xml) : List.<ModulePart>of()) {
            if (artifact.getFile().lastModified() < lastSave(part, xml)) {
                String newer = part.module().equals(module)
                        ? "its sources or its POM"
                        : "the sources or the POM of " + part.module().getArtifactId() + ", which it may hold";
                return Optional.of("The jobs use a jar of " + module.getArtifactId() + " that is older than " + newer
                        + ". Build it in the same run: mvn verify, with -am if there is a -pl.");
            }
        }
        return Optional.empty();
    }
}
