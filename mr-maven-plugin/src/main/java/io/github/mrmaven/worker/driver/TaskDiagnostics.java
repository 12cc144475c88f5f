package io.github.mrmaven.worker.driver;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Thrown;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;

/** Asks YARN about the tasks of a job that has ended, where no hook of ours has seen them. */
final class TaskDiagnostics {
    private static final int EVENTS_A_PAGE = 100;

    private TaskDiagnostics() {}

    /** The first failed attempt's exception, or else what the job says of itself. */
    static Optional<Fault> fault(Job job) throws IOException, InterruptedException {
        int seen = 0;
        for (TaskCompletionEvent[] events = job.getTaskCompletionEvents(0, EVENTS_A_PAGE);
                events.length > 0;
                events = job.getTaskCompletionEvents(seen, EVENTS_A_PAGE)) {
            for (TaskCompletionEvent event : events) {
                boolean failed = event.getStatus() == TaskCompletionEvent.Status.FAILED
                        || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED;
                if (failed) {
                    return printed(String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId())));
                }
            }
            seen += events.length;
        }
        return printed(Objects.toString(job.getStatus().getFailureInfo(), ""));
    }

    private static Optional<Fault> printed(String diagnostics) {
        if (diagnostics.isBlank() || diagnostics.equals("NA")) {
            return Optional.empty();
        }
        System.out.println(diagnostics);
        return Optional.of(new Fault(Thrown.parse(diagnostics), null));
    }

    static List<Long> reducerRecords(Job job) throws IOException, InterruptedException {
        return Arrays.stream(job.getTaskReports(TaskType.REDUCE))
                .sorted(Comparator.comparing(report -> report.getTaskID()))
                .map(report -> report.getTaskCounters()
                        .findCounter(TaskCounter.REDUCE_INPUT_RECORDS)
                        .getValue())
                .toList();
    }
}
