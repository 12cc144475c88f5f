package io.github.mrmaven.pipeline;

import io.github.mrmaven.protocol.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code under test.
 *
 * @param sourceFolders the module's, and those of the build's other modules that it depends on
 * @param libraries every dependency's jar or folder
 * @param libraryIds names the dependencies that are not Hadoop's; a snapshot is known by its content instead
 * @param shipped the libraries that a cluster does not have
 * @param provided the libraries in provided scope that are not Hadoop's, which only a real cluster has
 * @param jar the packaged project, if it is known to hold today's classes
 * @param compiledInThisBuild Maven compiled the sources before the current goal
 */
public record ProjectCode(
        List<Path> sourceFolders,
        Path classes,
        List<Path> libraries,
        List<String> libraryIds,
        List<Path> snapshots,
        List<Path> shipped,
        List<Path> provided,
        @Nullable Path jar,
        boolean compiledInThisBuild) {

    Site.Shipment shipment(boolean toCluster) {
        Stream<Path> jars = toCluster ? shipped.stream() : Stream.concat(shipped.stream(), provided.stream());
        return new Site.Shipment(
                (toCluster && jar != null ? jar : classes).toString(),
                jars.map(Path::toString).toList());
    }

    List<Path> classpath() {
        return Stream.concat(Stream.of(classes), libraries.stream()).toList();
    }
}
