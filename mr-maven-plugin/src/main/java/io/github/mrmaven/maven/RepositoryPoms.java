package io.github.mrmaven.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.repository.WorkspaceRepository;

/** Finds the POMs that decide what modules depend on: parents, BOMs and libraries' own. */
final class RepositoryPoms extends AbstractRepositoryListener {
    private final Set<Path> read = ConcurrentHashMap.newKeySet();

    private RepositoryPoms() {}

    static Set<Path> of(List<MavenProject> modules, RepositorySystem resolver, RepositorySystemSession session) {
        RepositoryPoms poms = new RepositoryPoms();
        // Maven would not read again what it has cached.
        RepositorySystemSession afresh = new DefaultRepositorySystemSession(session)
                .setCache(new DefaultRepositoryCache())
                .setRepositoryListener(poms);
        for (MavenProject module : modules) {
            List<Dependency> managed = Stream.ofNullable(module.getDependencyManagement())
                    .flatMap(management -> management.getDependencies().stream())
                    .toList();
            Stream.concat(PomPlace.withParents(module).map(MavenProject::getModel), managed.stream())
                    .flatMap(part -> Stream.ofNullable(PomPlace.sourceOf(part)))
                    .distinct()
                    .filter(File::isFile)
                    .forEach(file -> poms.read.add(file.toPath()));
            try {
                resolver.collectDependencies(
                        afresh,
                        new CollectRequest(
                                forResolver(module.getDependencies(), session),
                                forResolver(managed, session),
                                module.getRemoteProjectRepositories()));
            } catch (DependencyCollectionException unresolvable) {
                // The module's build says so.
            }
        }
        return poms.read;
    }

    private static List<org.eclipse.aether.graph.Dependency> forResolver(
            List<Dependency> dependencies, RepositorySystemSession session) {
        return dependencies.stream()
                .map(dependency -> RepositoryUtils.toDependency(dependency, session.getArtifactTypeRegistry()))
                .toList();
    }

    @Override
    public void artifactResolved(RepositoryEvent event) {
        if (event.getFile() != null && !(event.getRepository() instanceof WorkspaceRepository)) {
            read.add(event.getFile().toPath());
        }
    }
}
