package io.github.mrmaven.pipeline;

import io.github.mrmaven.golden.Decoder;
import io.github.mrmaven.protocol.Request;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Decodes files in a worker, which is started only if some file needs it. */
record WorkerDecoder(Build build, Path scratch) implements Decoder {

    @Override
    public Path decompress(Path file) throws IOException {
        return decode(file, Request.Encoding.COMPRESSED, null);
    }

    @Override
    public Path sequenceFileRows(Path file) throws IOException {
        return decode(file, Request.Encoding.SEQUENCE_FILE, null);
    }

    @Override
    public Path inputFormatRows(Path file, String inputFormat) throws IOException {
        return decode(file, Request.Encoding.INPUT_FORMAT, inputFormat);
    }

    private Path decode(Path file, Request.Encoding encoding, @Nullable String inputFormat) throws IOException {
        Path target = Files.createTempFile(scratch, "decoded", null);
        try {
            build.engine.call(
                    new Request.Decode(
                            build.workerClasspath(), encoding, inputFormat, file.toString(), target.toString()),
                    build.options.fork(),
                    progress -> {});
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        return target;
    }
}
