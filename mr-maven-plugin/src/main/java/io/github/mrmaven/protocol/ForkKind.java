package io.github.mrmaven.protocol;

/** The JVMs that carry the agent. */
public enum ForkKind {
    HDFS,
    YARN,
    /** An ApplicationMaster's container on the embedded YARN. */
    MASTER,
    /** A task's container there. */
    TASK,
    EMBEDDED_WORKER,
    /** An embedded worker from its first shake on. */
    SHAKING_WORKER,
    /** An embedded worker from its first traced run on. */
    SAMPLING_WORKER,
    CLUSTER_WORKER
}
