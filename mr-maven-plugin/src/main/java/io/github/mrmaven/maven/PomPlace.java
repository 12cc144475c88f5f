package io.github.mrmaven.maven;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.model.InputLocation;
import org.apache.maven.model.InputLocationTracker;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Where a module's own POM is. Flatten and Shade swap the project's file, but the effective model knows its source. */
final class PomPlace {
    private PomPlace() {}

    /** Null for a parent from a repository. */
    static @Nullable File fileOf(MavenProject project) {
        File current = project.getFile();
        File written = sourceOf(project.getModel());
        if (written == null || current == null) {
            return current;
        }
        // A watch asks for each source file at every look, so the disk is asked only after a swap.
        return written.equals(current) || written.isFile() ? written : current;
    }

    /** The POM that a part of the effective model was read from, if Maven has noted one. */
    static @Nullable File sourceOf(InputLocationTracker part) {
        InputLocation origin = part.getLocation("");
        String source = origin == null || origin.getSource() == null
                ? null
                : origin.getSource().getLocation();
        return source == null ? null : new File(source);
    }

    /** Shade moves the project's base folder along with its file. */
    static Path folderOf(MavenProject project) {
        return requireNonNull(fileOf(project)).getParentFile().toPath();
    }

    /** The module, then each of its parents. */
    static Stream<MavenProject> withParents(MavenProject module) {
        return Stream.iterate(module, Objects::nonNull, MavenProject::getParent);
    }
}
