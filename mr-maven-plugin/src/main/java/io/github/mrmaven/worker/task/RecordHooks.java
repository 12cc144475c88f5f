package io.github.mrmaven.worker.task;

import static io.github.mrmaven.worker.agent.Patch.At.RETURN;

import io.github.mrmaven.worker.agent.Patch;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;

/** Tells the running task's {@link RecordCursor} where the task is, under either API. */
public final class RecordHooks {
    private RecordHooks() {}

    /** Whatever wraps a split, a reader has to ask for its path in the end. */
    @Patch(
            on = {"mapreduce.lib.input.FileSplit.getPath", "mapreduce.lib.input.CombineFileSplit.getPath"},
            at = RETURN,
            reason = "Notes the file, for a failure.")
    public static Path reading(Path file) {
        RunningTask.withCurrent(task -> task.cursor.file = file);
        return file;
    }

    @Patch(
            on = {"mapreduce.lib.input.LineRecordReader.<init>", "mapred.LineRecordReader.<init>"},
            at = RETURN,
            reason = "Notes that keys are offsets of lines.")
    public static void readingLines() {
        RunningTask.withCurrent(task -> task.cursor.readsLines = true);
    }

    @Patch(on = "mapreduce.task.MapContextImpl.<init>", at = RETURN, reason = "Finds the record, for a failure.")
    public static void mapping(Object context) {
        RunningTask task = RunningTask.current();
        if (task != null && task.cursor.mapContext == null) {
            task.cursor.mapContext = (MapContext<?, ?, ?, ?>) context;
        }
    }

    @Patch(on = "mapreduce.task.ReduceContextImpl.<init>", at = RETURN, reason = "Finds the key, for a failure.")
    public static void reducing(Object context) {
        RunningTask.withCurrent(task -> task.cursor.reduceContext = (ReduceContext<?, ?, ?, ?>) context);
    }

    @Patch(on = "mapred.MapTask$TrackedRecordReader.next", at = RETURN, reason = "Finds the record, for a failure.")
    public static boolean mappingOldApi(boolean hasRecord, Object unusedReader, Object key, Object value) {
        RunningTask task = RunningTask.current();
        if (task != null) {
            task.cursor.oldApiKey = key;
            task.cursor.oldApiValue = hasRecord ? value : null;
        }
        return hasRecord;
    }

    @Patch(on = "mapred.Task$ValuesIterator.getKey", at = RETURN, reason = "Finds the key, for a failure.")
    public static Object reducingOldApi(Object key) {
        RunningTask task = RunningTask.current();
        if (task != null) {
            task.cursor.oldApiReduceKey = key;
            task.cursor.oldApiReduceValue = null;
        }
        return key;
    }

    @Patch(on = "mapred.Task$ValuesIterator.next", at = RETURN, reason = "Finds the value, for a failure.")
    public static Object valueOfOldApi(Object value) {
        RunningTask task = RunningTask.current();
        if (task != null) {
            task.cursor.oldApiReduceValue = value;
        }
        return value;
    }
}
