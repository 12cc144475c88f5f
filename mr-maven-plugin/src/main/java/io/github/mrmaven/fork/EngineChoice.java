package io.github.mrmaven.fork;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The engine that {@code mr.engine} names. */
public sealed interface EngineChoice {

    String name();

    /** HDFS of our own, with the LocalJobRunner or with YARN of our own. */
    record Embedded(boolean yarn) implements EngineChoice {
        @Override
        public String name() {
            return yarn ? "embedded-yarn" : "embedded";
        }
    }

    /** The cluster that the site files in {@code confDir} describe. */
    record Cluster(
            Path confDir,
            String remoteRoot,
            @Nullable String principal,
            @Nullable String keytab) implements EngineChoice {
        @Override
        public String name() {
            return "cluster";
        }
    }
}
