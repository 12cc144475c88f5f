package io.github.mrmaven.maven;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.model.InputLocation;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Where a module's own POM is. Flatten and Shade swap the project's file, but the effective model knows its source. */
final class PomPlace {
    private PomPlace() {}

    /** Null for a parent from a repository. */
    static @Nullable File fileOf(MavenProject project) {
        File current = project.getFile();
        InputLocation origin = project.getModel().getLocation("");
        String source = origin == null || origin.getSource() == null
                ? null
                : origin.getSource().getLocation();
        if (source == null || current == null) {
            return current;
        }
        File written = new File(source);
        // A watch asks for each source file at every look, so the disk is asked only after a swap.
        return written.equals(current) || written.isFile() ? written : current;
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
