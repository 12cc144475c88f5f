package io.github.mrmaven.shake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.protocol.ShakeKind;
import io.github.mrmaven.text.Words;
import java.util.Arrays;

/** Says in plain words what a change under each kind usually means, and which classes to look at. */
final class Causes {
    private Causes() {}

    static String of(Trial trial) {
        return trial.variant().choices().keySet().stream()
                .map(kind -> of(kind, trial))
                .filter(cause -> !cause.isEmpty())
                .collect(joining("\n"));
    }

    private static String of(ShakeKind kind, Trial trial) {
        return switch (kind) {
            case SPLITS ->
                "The answer depends on how the input is split. A mapper keeps state from one record to the next (a header, a"
                        + " line number, a total), or the combiner is wrong on partial data."
                        + lookAt(trial, "input format", "mapper", "combiner");
            case REDUCERS ->
                "The answer depends on the number of reducers. A reducer expects to see all keys (then call"
                        + " setNumReduceTasks(1)), one group is sent to two reducers, or a later step reads only part-r-00000."
                        + lookAt(trial, "partitioner", "reducer");
            case COMBINER ->
                "Hadoop may run a combiner never, once, or again on its own output. This one does work that the reducer"
                        + " relies on, or is not associative, like a mean or a count."
                        + lookAt(trial, "combiner", "reducer");
            case ORDER ->
                "The answer depends on the order of a key's values, which Hadoop does not promise. Sort them, use a secondary"
                        + " sort or break ties; and copy a value before keeping it, since Hadoop reuses the object."
                        + lookAt(trial, "combiner", "reducer");
            case RETRY ->
                "A failed attempt left something behind. Write through the context, MultipleOutputs or"
                        + " FileOutputFormat.getWorkOutputPath, so that the committer can discard it."
                        + lookAt(trial, "mapper", "reducer");
            case ISOLATION ->
                "On a cluster each task has a JVM of its own, so static fields and system properties are not shared."
                        + " Pass values through the Configuration, counters or the distributed cache."
                        + lookAt(
                                trial,
                                trial.notes().classes().containsKey("static field")
                                        ? new String[] {"static field"}
                                        : new String[] {"mapper", "reducer"});
            case CONTRACTS -> "";
        };
    }

    static String ofUnrepeatable(Trial trial) {
        return "Two plain runs differ, so no variant can be judged. The job uses the time, random numbers or an identity hash."
                + " Remove that, or hide it with a <mask>." + lookAt(trial, "mapper", "partitioner", "reducer");
    }

    private static String lookAt(Trial trial, String... roles) {
        String named = Arrays.stream(roles)
                .filter(trial.notes().classes()::containsKey)
                .map(role -> role + " "
                        + Words.abbreviate(
                                String.join(
                                        ", ",
                                        requireNonNull(trial.notes().classes().get(role))),
                                300))
                .collect(joining("; "));
        return named.isEmpty() ? "" : "\nLook at: " + named;
    }

    static String whyNotApplicable(ShakeKind kind) {
        return switch (kind) {
            case SPLITS -> "the input can't be split further, or the job pins its split size";
            case REDUCERS -> "every job pins its number of reducers";
            case COMBINER -> "no combiner ran";
            case ORDER -> "no key has different values to reorder";
            case RETRY -> "no task ran";
            case ISOLATION -> "no task uses a class of the project";
            case CONTRACTS -> "no job shuffles any record";
        };
    }
}
