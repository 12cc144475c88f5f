package io.github.mrmaven.worker.sample;

import static io.github.mrmaven.worker.agent.Patch.At.ENTRY;
import static io.github.mrmaven.worker.agent.Patch.At.RETURN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.process.RunContext;
import io.github.mrmaven.worker.task.RunningTask;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MapContext;
import org.jspecify.annotations.Nullable;

/** Shows the {@link Recorder} what mappers read, and what tasks write for a later job. */
public final class FileHooks {
    private FileHooks() {}

    @Patch(on = "hdfs.DFSClient.open", at = ENTRY, reason = "Tells a side file from one that nothing reads.")
    public static void opening(Object unusedClient, String path) {
        RunContext.current()
                .with(Recorder.class, recorder -> recorder.files.opened(path, RunningTask.isCurrentThreadInTask()));
    }

    @Patch(on = "fs.RawLocalFileSystem.open", at = ENTRY, reason = "The same for a local one.")
    public static void openingLocal(RawLocalFileSystem fs, Path file) {
        opening(fs, new Path(fs.getWorkingDirectory(), file).toUri().getPath());
    }

    @Patch(
            on = {"mapreduce.lib.input.FileSplit.getPath", "mapreduce.lib.input.CombineFileSplit.getPath"},
            at = RETURN,
            reason = "Notes the mapper's file.")
    public static Path mapping(Path file) {
        Recorder recorder = Recorder.current();
        if (recorder != null) {
            recorder.files.mapping(file.toUri().getPath());
        }
        return file;
    }

    @Patch(on = "util.LineReader.<init>", at = RETURN, reason = "Notes where a reader starts.")
    public static void readingLines(Object reader, InputStream in) throws IOException {
        Recorder recorder = Recorder.current();
        if (recorder != null) {
            recorder.files.readingLines(reader, in instanceof FSDataInputStream plain ? plain.getPos() : 0);
        }
    }

    @Patch(on = "util.LineReader.readLine", arity = 3, at = RETURN, reason = "Logs a line that is taken.")
    public static int lineRead(int consumed, Object reader, Text line) throws IOException {
        Recorder recorder = RunContext.current().find(Recorder.class);
        if (recorder != null && consumed > 0) {
            for (long event : recorder.files.lineRead(reader, line, consumed)) {
                recorder.take(event);
            }
        }
        return consumed;
    }

    @Patch(
            on = {"mapreduce.task.MapContextImpl.nextKeyValue", "mapred.MapTask$TrackedRecordReader.next"},
            at = ENTRY,
            reason = "Blames the last record, before the next.")
    public static void reading() throws IOException {
        Recorder recorder = RunContext.current().find(Recorder.class);
        if (recorder != null) {
            recorder.beginUnit();
        }
    }

    @Patch(on = "mapreduce.task.MapContextImpl.nextKeyValue", at = RETURN, reason = "Logs a record that is no line.")
    public static boolean read(boolean hasRecord, Object context) throws IOException, InterruptedException {
        if (hasRecord && lacksLine()) {
            MapContext<?, ?, ?, ?> records = (MapContext<?, ?, ?, ?>) context;
            takeRecord(records.getCurrentKey(), records.getCurrentValue());
        }
        return hasRecord;
    }

    @Patch(on = "mapred.MapTask$TrackedRecordReader.next", at = RETURN, reason = "Logs a record that is no line.")
    public static boolean readOldApi(boolean hasRecord, Object unusedReader, Object key, Object value)
            throws IOException {
        if (hasRecord && lacksLine()) {
            takeRecord(key, value);
        }
        return hasRecord;
    }

    private static boolean lacksLine() {
        Recorder recorder = RunContext.current().find(Recorder.class);
        return recorder != null && recorder.hasTakenNothing();
    }

    private static void takeRecord(@Nullable Object key, @Nullable Object value) throws IOException {
        Recorder recorder = requireNonNull(RunContext.current().find(Recorder.class));
        if (recorder.files.isMappingUpload()) {
            OptionalLong row = recorder.files.recordRead();
            if (row.isPresent()) {
                recorder.take(row.getAsLong());
            }
        } else if (key instanceof Writable writableKey
                && value instanceof Writable writableValue
                && recorder.files.isMappingFile()) {
            recorder.take(Hashes.record(writableKey, writableValue));
        }
    }

    @Patch(
            on = {
                "io.SequenceFile$Writer.append",
                "io.SequenceFile$RecordCompressWriter.append",
                "io.SequenceFile$BlockCompressWriter.append"
            },
            at = ENTRY,
            reason = "Logs a record that is given.")
    public static void appending(Object writer, @Nullable Object key, @Nullable Object value) throws IOException {
        if (Recorder.current() != null) {

            StageHooks.giving(writer, key, value);
        }
    }

    @Patch(
            on = {
                "mapreduce.lib.output.TextOutputFormat$LineRecordWriter.write",
                "mapred.TextOutputFormat$LineRecordWriter.write"
            },
            at = ENTRY,
            reason = "Logs the lines that are given.")
    public static void writing(Object unusedWriter, @Nullable Object key, @Nullable Object value) throws IOException {
        Recorder recorder = Recorder.current();
        if (recorder == null) {
            return;
        }
        DataOutputBuffer text = new DataOutputBuffer();
        if (print(key, text) && isPrinted(value)) {
            text.write(requireNonNull(RunningTask.currentConf())
                    .get("mapreduce.output.textoutputformat.separator", "\t")
                    .getBytes(UTF_8));
        }
        print(value, text);
        int start = 0;
        for (int end = 0; end <= text.getLength(); end++) {
            if (end == text.getLength() || text.getData()[end] == '\n') {
                recorder.give(Hashes.line(text.getData(), start, end));
                start = end + 1;
            }
        }
    }

    private static boolean isPrinted(@Nullable Object datum) {
        return datum != null && !(datum instanceof NullWritable);
    }

    private static boolean print(@Nullable Object datum, DataOutputBuffer out) throws IOException {
        if (datum instanceof Text text) {
            out.write(text.getBytes(), 0, text.getLength());
        } else if (isPrinted(datum)) {
            out.write(String.valueOf(datum).getBytes(UTF_8));
        }
        return isPrinted(datum);
    }
}
