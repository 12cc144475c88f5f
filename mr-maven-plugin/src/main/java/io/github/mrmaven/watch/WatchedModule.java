package io.github.mrmaven.watch;

import io.github.mrmaven.goal.Goals;
import io.github.mrmaven.plan.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A module as its build tool knows it. */
public interface WatchedModule {
    Workspace workspace();

    /** The files that it is built from, as they are now. */
    Collection<Path> sources() throws IOException;

    /** The folders that a build fills with classes. */
    List<Path> classFolders();

    boolean dependsOn(WatchedModule other);

    /** True for a file that the build of any watched module makes. */
    boolean isBuiltHere(Path file);

    /** Builds anew, and leaves nothing of those earlier sources. Throws a {@code UserError} if that fails. */
    void build(Collection<Path> earlierSources) throws IOException;

    /** Reads the scenarios as they are now, for the last build. Empty if there are none. */
    Optional<Goals> prepare() throws IOException;
}
