package io.github.mrmaven.plan;

import io.github.mrmaven.files.FileTree;
import java.util.List;
import java.util.stream.Stream;

/** The selected scenarios of one module, and the code that they test. */
public record Plan(Workspace workspace, ProjectCode code, List<Scenario> scenarios) {
    private static final long SMALL_INPUT_BYTES = 8 << 20;

    /** Then a JVM's start matters more than its peak speed. Data that is read in place has no known size. */
    public static boolean hasSmallInput(List<Scenario> scenarios) {
        Stream<Scenario.InputFile> inputs = scenarios.stream().flatMap(scenario -> scenario.inputs().stream());
        return scenarios.stream()
                        .noneMatch(scenario ->
                                scenario.isAdhoc() && scenario.inputs().isEmpty())
                && inputs.mapToLong(input -> FileTree.size(input.source())).sum() <= SMALL_INPUT_BYTES;
    }
}
