package io.github.mrmaven.worker.format;

import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.worker.engine.ScenarioSettings;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Compresses a local file as its name says, for a job that is to read it. */
public final class FileCompressor {
    private FileCompressor() {}

    public static void compress(Request.Compress request) throws IOException {
        try (ProjectLoaders loaders = ProjectLoaders.open(request.classpath())) {
            ScenarioSettings.use(List.of(request.settings()));
            Configuration conf = Codecs.configuration(loaders.main());
            try (OutputStream file = new BufferedOutputStream(new FileOutputStream(request.target()));
                    OutputStream out = Codecs.forSuffix(request.target(), conf).createOutputStream(file)) {
                Files.copy(Path.of(request.source()), out);
            }
        }
    }
}
