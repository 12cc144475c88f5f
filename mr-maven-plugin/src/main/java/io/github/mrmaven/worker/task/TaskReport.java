package io.github.mrmaven.worker.task;

import io.github.mrmaven.protocol.Fault;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one task attempt ended. The {@code reducer} is its partition, or -1 for a mapper. */
public record TaskReport(
        String jobId,
        String taskId,
        int attempt,
        int reducer,
        long inputRecords,
        @Nullable Fault fault,
        List<String> warnings)
        implements Serializable {

    /** A task that was retried with success has not failed its job. Nor has a mapper, if reducers went on to fail. */
    public static Optional<Fault> decisiveFault(List<TaskReport> ofJob) {
        return ofJob.stream()
                .filter(report -> report.fault != null && ofJob.stream().noneMatch(report::isMadeGoodBy))
                .min(Comparator.comparing(report -> report.reducer < 0))
                .map(TaskReport::fault);
    }

    private boolean isMadeGoodBy(TaskReport other) {
        return other.fault == null && other.taskId.equals(taskId) && other.attempt != attempt;
    }
}
