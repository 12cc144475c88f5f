package io.github.mrmaven.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An exception, the record that was being worked on, and what a streaming script said.
 *
 * @param onCluster given for a task that no hook of ours has seen
 */
public record Fault(
        Thrown thrown,
        @Nullable Position position,
        @Nullable String scriptsStderr,
        @Nullable OnCluster onCluster) implements Serializable {
    public Fault(Thrown thrown, @Nullable Position position) {
        this(thrown, position, null, null);
    }

    /**
     * What can be told of a failure on a cluster.
     *
     * @param attempt null if it was no task that failed
     * @param split a mapper's, as it prints itself
     */
    public record OnCluster(
            String application,
            @Nullable String attempt,
            @Nullable String split) implements Serializable {}
    /**
     * Where a task was in its data.
     *
     * @param activity mapping, combining or reducing
     * @param file the path of a mapper's input
     * @param line counted from 1, or 0 if the input has no lines
     * @param content a mapper's record or a reducer's key
     * @param value the one that a reducer had read last
     */
    public record Position(
            String activity,
            @Nullable String file,
            long line,
            @Nullable String content,
            @Nullable String value) implements Serializable {
        public Position(String activity, @Nullable String file, long line, @Nullable String content) {
            this(activity, file, line, content, null);
        }
    }
}
