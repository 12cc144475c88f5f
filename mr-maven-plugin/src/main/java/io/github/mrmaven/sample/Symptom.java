package io.github.mrmaven.sample;

import io.github.mrmaven.explain.RunJudge;
import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Thrown;
import java.util.Optional;

/**
 * How a run failed, for telling whether another failed in the same way.
 *
 * @param place the step, the exception and the project's line that threw it
 * @param words its message, and the record that was at hand
 */
record Symptom(String place, String words) {
    static Optional<Symptom> of(RunResult run) {
        StepResult last = run.steps().get(run.steps().size() - 1);
        if (!last.failed() && run.stuck() == null) {
            return Optional.empty();
        }
        String step = run.steps().size() + (run.stuck() == null ? "" : " stuck");
        return Optional.of(RunJudge.faults(last)
                .findFirst()
                .map(fault -> of(step, fault))
                .orElseGet(() -> new Symptom(
                        step + " " + last.exitCode(),
                        last.stderrTail().strip().lines().reduce("", (earlier, later) -> later))));
    }

    private static Symptom of(String step, Fault fault) {
        Thrown.Cause root = fault.thrown().root();
        Fault.Position at = fault.position();
        return new Symptom(
                step + " " + root.type()
                        + root.frames().stream().filter(Thrown::isUserFrame).findFirst(),
                root.message() + "\n" + (at == null ? "" : at.content()));
    }

    /** Without the record, and without numbers, which may be offsets, totals or ids. */
    Symptom roughly() {
        return new Symptom(
                place, words.lines().findFirst().orElse("").replaceAll("[\\p{XDigit}.,-]*\\d[\\p{XDigit}.,-]*", "#"));
    }
}
