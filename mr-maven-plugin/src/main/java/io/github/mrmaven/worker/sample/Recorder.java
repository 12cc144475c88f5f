package io.github.mrmaven.worker.sample;

import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.protocol.TraceEvent;
import io.github.mrmaven.protocol.TraceUnit;
import io.github.mrmaven.worker.process.RunContext;
import io.github.mrmaven.worker.task.RunningTask;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Follows the running task from record to record, and blames each probe that is hit on the records at hand. */
public final class Recorder {
    private record Stage(long number, TraceUnit unit) {}

    final InputFiles files;
    private final Probes probes;
    private final EventLog log;
    private final int unitSize;
    private final Witnesses witnesses = new Witnesses();
    /** All tasks share the probes, so only one may run. */
    private final Semaphore turn = new Semaphore(1, true);
    /** A task, and above it its combiner. */
    private final Deque<Stage> stages = new ArrayDeque<>();

    private long units;
    private boolean failed;
    /** The old API shows a group's first record twice: for its key, and for its value. */
    private boolean firstValueNoted;

    Recorder(Probes probes, EventLog log, InputFiles files, int unitSize) {
        this.probes = probes;
        this.log = log;
        this.files = files;
        this.unitSize = unitSize;
    }

    /** Null outside a task of a traced run. */
    static @Nullable Recorder current() {
        Recorder recorder = RunContext.current().find(Recorder.class);
        return recorder != null && RunningTask.isCurrentThreadInTask() ? recorder : null;
    }

    void beginTask() {
        turn.acquireUninterruptibly();
        files.forgetTask();
        beginStage();
    }

    void endTask(boolean byFailure) {
        endStage(byFailure);
        turn.release();
    }

    synchronized void beginStage() {
        blameUnit();
        stages.push(new Stage(log.newStage(), new TraceUnit(unitSize)));
    }

    synchronized void endStage(boolean byFailure) {
        blameUnit();
        Stage stage = stages.poll();
        if (byFailure && !failed && stage != null) {
            failed = true;
            witnesses.offer(Trace.FAILURE, units, stage.unit().size(), stage.number(), stage.unit()::members);
        }
    }

    synchronized void beginUnit() throws IOException {
        blameUnit();
        units++;
        Stage stage = stages.peek();
        if (stage != null) {
            stage.unit().clear();
            log.write(stage.number(), TraceEvent.BEGIN);
        }
    }

    synchronized boolean hasTakenNothing() {
        return stages.isEmpty() || stages.getFirst().unit().size() == 0;
    }

    synchronized void take(long event) throws IOException {
        Stage stage = stages.peek();
        if (stage != null) {
            stage.unit().add(event);
            log.write(stage.number(), event);
        }
    }

    synchronized void takeValue(long record, boolean startsGroup) throws IOException {
        if (startsGroup) {
            beginUnit();
        } else {
            blameUnit();
        }
        take(record);
    }

    synchronized void takeOldApiValue(long record, boolean startsGroup) throws IOException {
        if (startsGroup || !firstValueNoted) {
            takeValue(record, startsGroup);
        }
        firstValueNoted = startsGroup;
    }

    synchronized void give(long record) throws IOException {
        Stage stage = stages.peek();
        if (stage != null) {
            log.write(stage.number(), TraceEvent.asGiven(record));
        }
    }

    private void blameUnit() {
        Stage stage = stages.peek();
        probes.collect(probe -> stage != null
                && stage.unit().size() > 0
                && witnesses.offer(probe, units, stage.unit().size(), stage.number(), stage.unit()::members));
    }

    boolean anyHit() {
        return probes.anyHit();
    }

    /** After a comparison of two keys, which this very stage may have given. */
    synchronized void blameKeys(List<Long> keys, boolean byFailure) {
        Stage stage = stages.peek();
        if (stage != null) {
            probes.collect(probe -> blameKeys(probe, keys, stage));
            if (byFailure && !failed) {
                failed = true;
                blameKeys(Trace.FAILURE, keys, stage);
            }
        }
    }

    private boolean blameKeys(int probe, List<Long> keys, Stage stage) {
        return witnesses.offer(probe, -keys.hashCode(), keys.size(), stage.number() + 1, () -> keys);
    }

    synchronized Trace finish() throws IOException {
        stages.clear();
        return new Trace(probes.reached(), witnesses.all(), log.finish(), files.uses());
    }
}
