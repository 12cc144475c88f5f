package io.github.mrmaven.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The code under test.
 *
 * @param libraries every dependency's jar or folder
 * @param libraryIds names the dependencies that are not Hadoop's; a snapshot is known by its content instead
 * @param compiledInThisBuild Maven compiled the sources before the current goal
 */
public record ProjectCode(
        Path sourceFolder,
        Path classes,
        List<Path> libraries,
        List<String> libraryIds,
        List<Path> snapshots,
        boolean compiledInThisBuild) {

    List<Path> classpath() {
        return Stream.concat(Stream.of(classes), libraries.stream()).toList();
    }
}
