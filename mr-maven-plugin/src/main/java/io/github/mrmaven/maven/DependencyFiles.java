package io.github.mrmaven.maven;

import io.github.mrmaven.files.FileNames;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.repository.LocalRepositoryManager;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.jspecify.annotations.Nullable;

/** Finds the files of the local repository that decide what modules depend on, by having Maven read them again. */
final class DependencyFiles extends AbstractRepositoryListener {
    private final Set<Path> read = ConcurrentHashMap.newKeySet();

    private DependencyFiles() {}

    /** Maven's own reader also gives a module's finished model, and then no POM is read. */
    private record OnlyFiles(WorkspaceReader modules) implements WorkspaceReader {
        @Override
        public WorkspaceRepository getRepository() {
            return modules.getRepository();
        }

        @Override
        public @Nullable File findArtifact(Artifact artifact) {
            return modules.findArtifact(artifact);
        }

        @Override
        public List<String> findVersions(Artifact artifact) {
            return modules.findVersions(artifact);
        }
    }

    static Set<Path> of(List<MavenProject> modules, RepositorySystem resolver, RepositorySystemSession session) {
        DependencyFiles files = new DependencyFiles();
        RepositorySystemSession uncached = new DefaultRepositorySystemSession(session)
                .setCache(new DefaultRepositoryCache())
                .setRepositoryListener(files);
        RepositorySystemSession forParentsAndBoms = new DefaultRepositorySystemSession(uncached)
                .setWorkspaceReader(new OnlyFiles(session.getWorkspaceReader()));
        for (MavenProject module : modules) {
            Artifact pom = new DefaultArtifact(module.getGroupId(), module.getArtifactId(), "pom", module.getVersion());
            try {
                resolver.collectDependencies(uncached, graphOf(module, uncached));
                resolver.readArtifactDescriptor(
                        forParentsAndBoms,
                        new ArtifactDescriptorRequest(pom, module.getRemoteProjectRepositories(), null));
            } catch (RepositoryException unresolvable) {
                // The module's build says so.
            }
        }
        return files.read;
    }

    private static CollectRequest graphOf(MavenProject module, RepositorySystemSession session) {
        return new CollectRequest(
                forResolver(module.getDependencies().stream(), session),
                forResolver(
                        Stream.ofNullable(module.getDependencyManagement())
                                .flatMap(management -> management.getDependencies().stream()),
                        session),
                module.getRemoteProjectRepositories());
    }

    private static List<org.eclipse.aether.graph.Dependency> forResolver(
            Stream<Dependency> dependencies, RepositorySystemSession session) {
        return dependencies
                .map(dependency -> RepositoryUtils.toDependency(dependency, session.getArtifactTypeRegistry()))
                .toList();
    }

    @Override
    public void artifactResolved(RepositoryEvent pom) {
        if (!(pom.getRepository() instanceof WorkspaceRepository)) {
            note(pom, local -> local.getPathForLocalArtifact(pom.getArtifact()));
        }
    }

    /** A range is resolved from lists of versions. */
    @Override
    public void metadataResolved(RepositoryEvent list) {
        if (list.getMetadata().getVersion().isEmpty()) {
            note(list, local -> local.getPathForLocalMetadata(list.getMetadata()));
        }
    }

    /** The file that was read, if any, and the one that {@code mvn install} would write. */
    private void note(RepositoryEvent event, Function<LocalRepositoryManager, String> installedAt) {
        LocalRepositoryManager local = event.getSession().getLocalRepositoryManager();
        // The version of a POM that was not found may be any text.
        Stream.of(event.getFile(), new File(local.getRepository().getBasedir(), installedAt.apply(local)))
                .filter(Objects::nonNull)
                .flatMap(file -> FileNames.ifPath(file.getPath()).stream())
                .forEach(read::add);
    }
}
