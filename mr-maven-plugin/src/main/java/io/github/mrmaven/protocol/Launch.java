package io.github.mrmaven.protocol;

import java.nio.file.Path;
import java.time.Duration;

/** What Maven and a JVM that it forks agree on before they can talk. */
public final class Launch {
    /** The entry of the agent's jar that lists, a URI a line, the class path of the byte-code patcher. */
    public static final String PATCHER_CLASSPATH = "mr-patcher.classpath";

    /** The system property that names the JVM's own folder. Its path has no character that Hadoop would misread. */
    public static final String HOME_PROPERTY = "mr.fork.home";

    /** The file in that folder to which a JVM writes its port, once it is ready. */
    public static final String PORT_FILE = "port";

    /** The file in that folder with a build's process id, from its request until the worker is fit for another. */
    public static final String BUSY_FILE = "busy";

    /** The folder in that folder that is the JVM's working directory. */
    public static final String WORKING_FOLDER = "cwd";

    /** The folder in that folder that is the JVM's {@code java.io.tmpdir}. */
    public static final String TEMP_FOLDER = "tmp";

    /** The folder in that folder for files that last no longer than one scenario. */
    public static final String SCRATCH_FOLDER = "scratch";

    /** The environment variable with the proof of the secret that a worker asks of its peer. */
    public static final String SECRET_VARIABLE = "MR_WORKER_SECRET";

    /** The folder of the embedded HDFS's data. */
    public static final String HDFS_DATA_FOLDER = "hdfs-data";

    /** The file in that folder that a running HDFS keeps locked. */
    public static final String HDFS_LOCK_FILE = "lock";

    /** The name of an account that has only a number. */
    public static final String UNNAMED_USER = "unnamed";

    /** On standard input: end now, but run the shutdown hooks, as a coverage agent needs. */
    public static final String EXIT_ORDER = "exit";

    /** On standard input, before a process id: end that process too when the parent is gone. */
    public static final String GUARD_ORDER = "guard ";

    /** The system property with the embedded NameNode's port, in YARN's daemons and containers. */
    public static final String NAME_NODE_PORT_PROPERTY = "mr.hdfs.port";

    /** The system property with the process id of the embedded YARN, in its containers. */
    public static final String YARN_PROCESS_PROPERTY = "mr.yarn.pid";

    /** In a container: the default file system, which its site file takes from here. */
    public static final String DEFAULT_FS_PROPERTY = "mr.yarn.defaultFS";

    /** The file in its folder in which the embedded YARN lists the settings for its clients. */
    public static final String YARN_SETTINGS_FILE = "client.properties";

    /** The folder in its folder that holds the containers' logs. */
    public static final String YARN_LOG_FOLDER = "logs";

    /** On an embedded master's standard error, before the exception that ends it. */
    public static final String MASTERS_END = "The master ends because of:";

    /** In a container's options, stands for its {@link ForkKind}. */
    public static final String CONTAINER_KIND = "{kind}";

    /** The system property that makes a JVM resident: it outlives its parent, while this file keeps being touched. */
    public static final String LEASE_PROPERTY = "mr.fork.lease";

    public static final Duration LEASE = Duration.ofMinutes(30);

    /** How often a build touches the lease. */
    public static final Duration RENEWAL = Duration.ofSeconds(1);

    private Launch() {}

    public static boolean isLeaseCurrent(Path lease) {
        return System.currentTimeMillis() - lease.toFile().lastModified() < LEASE.toMillis();
    }
}
