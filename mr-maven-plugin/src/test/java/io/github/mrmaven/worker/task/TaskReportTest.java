package io.github.mrmaven.worker.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Thrown;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskReportTest {
    private static TaskReport failed(String task, int reducer) {
        return new TaskReport("job", task, 0, reducer, 0, new Fault(Thrown.parse(task), null), List.of());
    }

    private static TaskReport done(String task, int attempt) {
        return new TaskReport("job", task, attempt, -1, 0, null, List.of());
    }

    @Test
    void aReducerIsBlamedBeforeAToleratedMapper() {
        TaskReport reducer = failed("r0", 0);
        assertThat(TaskReport.decisiveFault(List.of(failed("m0", -1), reducer, failed("r1", 1))))
                .contains(reducer.fault());
    }

    @Test
    void onlyAnotherAttemptMakesAFailureGood() {
        TaskReport inItsCommit = failed("m1", -1);
        assertThat(TaskReport.decisiveFault(List.of(failed("m0", -1), done("m0", 1), done("m1", 0), inItsCommit)))
                .contains(inItsCommit.fault());
    }
}
