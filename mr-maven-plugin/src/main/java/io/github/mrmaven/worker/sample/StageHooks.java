package io.github.mrmaven.worker.sample;

import static io.github.mrmaven.worker.agent.Patch.At.ENTRY;
import static io.github.mrmaven.worker.agent.Patch.At.RETURN;
import static io.github.mrmaven.worker.agent.Patch.At.THROW;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.TraceEvent;
import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.agent.PrivateField;
import io.github.mrmaven.worker.process.RunContext;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.jspecify.annotations.Nullable;

/** Shows the {@link Recorder} the tasks, and the records that go through the shuffle, under either API. */
public final class StageHooks {
    private StageHooks() {}

    @Patch(
            on = {"mapred.MapTask.run", "mapred.ReduceTask.run"},
            at = ENTRY,
            reason = "Lets one task run at a time, as a new stage.")
    public static void begin() {
        RunContext.current().with(Recorder.class, Recorder::beginTask);
    }

    @Patch(
            on = {"mapred.MapTask.run", "mapred.ReduceTask.run"},
            at = RETURN,
            reason = "Lets the next one run.")
    public static void succeeded() {
        RunContext.current().with(Recorder.class, recorder -> recorder.endTask(false));
    }

    @Patch(
            on = {"mapred.MapTask.run", "mapred.ReduceTask.run"},
            at = THROW,
            reason = "The same, and blames the records at hand.")
    public static void failed(Throwable unusedFailure) {
        RunContext.current().with(Recorder.class, recorder -> recorder.endTask(true));
    }

    @Patch(
            on = {"mapred.Task$NewCombinerRunner.combine", "mapred.Task$OldCombinerRunner.combine"},
            at = ENTRY,
            reason = "Starts a stage within the task's.")
    public static void combining() {
        RunContext.current().with(Recorder.class, Recorder::beginStage);
    }

    @Patch(
            on = {"mapred.Task$NewCombinerRunner.combine", "mapred.Task$OldCombinerRunner.combine"},
            at = RETURN,
            reason = "Ends it.")
    public static void combined() {
        RunContext.current().with(Recorder.class, recorder -> recorder.endStage(false));
    }

    @Patch(
            on = {"mapred.Task$NewCombinerRunner.combine", "mapred.Task$OldCombinerRunner.combine"},
            at = THROW,
            reason = "The same, and blames the records at hand.")
    public static void combinerFailed(Throwable unusedFailure) {
        RunContext.current().with(Recorder.class, recorder -> recorder.endStage(true));
    }

    @Patch(
            on = {"mapred.MapTask$MapOutputBuffer.collect", "mapred.Task$CombineOutputCollector.collect"},
            at = ENTRY,
            reason = "Logs a record that is given.")
    public static void giving(Object unusedSink, @Nullable Object key, @Nullable Object value) throws IOException {
        Recorder recorder = RunContext.current().find(Recorder.class);
        if (recorder != null && key instanceof Writable writableKey && value instanceof Writable writableValue) {
            recorder.give(Hashes.record(writableKey, writableValue));
        }
    }

    /** A spill percentage of 1 would do the same, but Hadoop then overruns its buffer. */
    @Patch(
            on = "mapred.MapTask$MapOutputBuffer.collect",
            at = RETURN,
            reason = "Rests the mapper while its output is sorted and combined.")
    public static void given(Object buffer) throws InterruptedException {
        if (RunContext.current().find(Recorder.class) != null && PrivateField.IS_SPILLING.get(buffer, Boolean.class)) {
            Lock lock = PrivateField.SPILL_LOCK.get(buffer, Lock.class);
            lock.lock();
            try {
                while (PrivateField.IS_SPILLING.get(buffer, Boolean.class)) {
                    PrivateField.SPILL_DONE.get(buffer, Condition.class).await();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    @Patch(on = "mapreduce.task.ReduceContextImpl.nextKeyValue", at = ENTRY, reason = "Logs a record that is taken.")
    public static void taking(Object context) throws IOException {
        Recorder recorder = RunContext.current().find(Recorder.class);
        if (recorder == null) {
            return;
        }
        if (PrivateField.GROUPS_HAVE_MORE.get(context, Boolean.class)) {
            recorder.takeValue(
                    Hashes.record(PrivateField.GROUPS_INPUT.get(context, RawKeyValueIterator.class)),
                    !PrivateField.GROUP_GOES_ON.get(context, Boolean.class));
        }
    }

    @Patch(on = "mapred.Task$ValuesIterator.getKey", at = ENTRY, reason = "Logs a group's first record.")
    public static void takingOldApiKey(Object values) throws IOException {
        takeOldApi(values, true);
    }

    @Patch(on = "mapred.Task$ValuesIterator.readNextValue", at = ENTRY, reason = "Logs its others.")
    public static void takingOldApiValue(Object values) throws IOException {
        takeOldApi(values, false);
    }

    private static void takeOldApi(Object values, boolean startsGroup) throws IOException {
        Recorder recorder = RunContext.current().find(Recorder.class);
        if (recorder != null) {
            recorder.takeOldApiValue(
                    Hashes.record(PrivateField.OLD_API_GROUPS_INPUT.get(values, RawKeyValueIterator.class)),
                    startsGroup);
        }
    }

    @Patch(
            on = {
                "mapred.JobConf.getOutputKeyComparator",
                "mapred.JobConf.getOutputValueGroupingComparator",
                "mapred.JobConf.getCombinerKeyGroupingComparator"
            },
            at = RETURN,
            reason = "Blames a comparator's branches on its two keys.")
    public static RawComparator<Object> comparing(RawComparator<Object> comparator, JobConf conf) {
        Recorder recorder = Recorder.current();
        boolean projects = recorder != null
                && Stream.of(comparator.getClass(), conf.getMapOutputKeyClass())
                        .anyMatch(type -> type.getClassLoader() instanceof URLClassLoader);
        return projects ? new WatchedComparator(comparator, requireNonNull(recorder)) : comparator;
    }

    private record WatchedComparator(RawComparator<Object> inner, Recorder recorder) implements RawComparator<Object> {
        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            boolean failed = true;
            try {
                int order = inner.compare(left, leftStart, leftLength, right, rightStart, rightLength);
                failed = false;
                return order;
            } finally {
                if (failed || recorder.anyHit()) {
                    recorder.blameKeys(
                            List.of(key(left, leftStart, leftLength), key(right, rightStart, rightLength)), failed);
                }
            }
        }

        private static long key(byte[] bytes, int start, int length) {
            return TraceEvent.anyValue(TraceEvent.taken(Hashes.of(bytes, start, start + length), 0));
        }

        @Override
        public int compare(Object left, Object right) {
            return inner.compare(left, right);
        }
    }
}
