package io.github.mrmaven.worker.task;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Fault.Position;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.ByteText;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Holds what a task is working on, and turns it into a file, a line and a record only when the task has failed. */
final class RecordCursor {
    private static final int SHOWN_CHARS = 300;

    @Nullable
    Path file;

    boolean readsLines;

    @Nullable
    MapContext<?, ?, ?, ?> mapContext;

    @Nullable
    ReduceContext<?, ?, ?, ?> reduceContext;

    @Nullable
    Object oldApiKey;

    @Nullable
    Object oldApiValue;

    @Nullable
    Object oldApiReduceKey;

    @Nullable
    Object oldApiReduceValue;

    private final JobConf conf;

    RecordCursor(JobConf conf) {
        this.conf = conf;
    }

    Fault locate(Thrown thrown) {
        try {
            return new Fault(thrown, position(thrown));
        } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError unknown) {
            // The user's own reader or toString() may be what is broken. The failure matters more than its place.
            return new Fault(thrown, null);
        }
    }

    private @Nullable Position position(Thrown thrown) throws IOException, InterruptedException {
        List<String> frames = thrown.chain().stream()
                .flatMap(cause -> cause.frames().stream())
                .toList();
        if (calls(frames, ".reduce(")) {
            return reducePosition(frames);
        }
        boolean reading = calls(frames, "org.apache.hadoop.mapred.MapTask.")
                && !calls(frames, "MapOutputBuffer.flush(")
                && !calls(frames, "Task.done(");
        return reading ? mapPosition(frames) : null;
    }

    private Position reducePosition(List<String> frames) throws IOException, InterruptedException {
        Object key = reduceContext != null ? reduceContext.getCurrentKey() : oldApiReduceKey;
        Object value = reduceContext != null ? reduceContext.getCurrentValue() : oldApiReduceValue;
        // A value that could not be read is half of one.
        boolean whole = value != null && !(value instanceof NullWritable) && !calls(frames, ".deserialize(");
        return new Position(
                calls(frames, "CombinerRunner.combine(") ? "combining" : "reducing",
                null,
                0,
                key == null ? null : show(key),
                whole ? show(requireNonNull(value)) : null);
    }

    private @Nullable Position mapPosition(List<String> frames) throws IOException, InterruptedException {
        String path = file == null ? null : file.toUri().getPath();
        Object value = mapContext != null ? mapContext.getCurrentValue() : oldApiValue;
        // A reader that failed still holds the record before the bad one.
        if (value == null || calls(frames, "RecordReader.next") || calls(frames, ".cleanup(")) {
            return path == null ? null : new Position("mapping", path, 0, null);
        }
        Object key = mapContext != null ? mapContext.getCurrentKey() : oldApiKey;
        if (readsLines && key instanceof LongWritable offset && file != null) {
            return new Position("mapping", path, lineAt(file, offset.get()), show(value));
        }
        return new Position(
                "mapping",
                path,
                0,
                key == null || key instanceof NullWritable ? show(value) : show(key) + "\t" + show(value));
    }

    private static boolean calls(List<String> frames, String method) {
        return frames.stream().anyMatch(frame -> frame.contains(method) && !frame.startsWith("java."));
    }

    private static String show(Object datum) {
        String text = datum instanceof Text bytes
                ? ByteText.decode(bytes.getBytes(), 0, Math.min(bytes.getLength(), 4 * SHOWN_CHARS))
                : datum.toString();
        return Words.abbreviate(text, SHOWN_CHARS);
    }

    /** The number of the line at an offset, or 0 where offsets don't count the bytes of lines. */
    private long lineAt(Path path, long offset) throws IOException {
        CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(path);
        if (codec instanceof SplittableCompressionCodec) {
            return 0;
        }
        try (InputStream raw = path.getFileSystem(conf).open(path);
                LineReader lines = new LineReader(codec == null ? raw : codec.createInputStream(raw))) {
            Text ignored = new Text();
            long line = 1;
            for (long position = 0; position < offset; line++) {
                int length = lines.readLine(ignored, 0);
                if (length == 0) {
                    return 0;
                }
                position += length;
            }
            return line;
        }
    }
}
