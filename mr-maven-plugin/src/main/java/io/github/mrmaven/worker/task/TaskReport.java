package io.github.mrmaven.worker.task;

import io.github.mrmaven.protocol.Fault;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one task attempt ended. The {@code reducer} is its partition, or -1 for a mapper. */
public record TaskReport(
        String jobId,
        String attemptId,
        int reducer,
        long inputRecords,
        @Nullable Fault fault,
        List<String> warnings) implements Serializable {}
