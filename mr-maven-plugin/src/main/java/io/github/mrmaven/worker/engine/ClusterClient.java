package io.github.mrmaven.worker.engine;

import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.SiteRemedies;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Reads the site files, and words what goes wrong on a cluster. */
public final class ClusterClient {
    /** For our own calls only. Hadoop's defaults retry for many minutes; these never reach a job. A failover gets the site's own patience. */
    private static final Map<String, String> IMPATIENT = Map.of(
            "ipc.client.connect.max.retries", "2",
            "ipc.client.connect.max.retries.on.timeouts", "1",
            "ipc.client.connect.timeout", "5000",
            "yarn.resourcemanager.connect.max-wait.ms", "4000",
            "yarn.resourcemanager.connect.retry-interval.ms", "1000",
            "yarn.timeline-service.enabled", "false");

    private static final Map<String, String> REMEDIES = Map.of(
            "Permission denied|AccessDeniedException",
                    "Choose an mr.remoteRoot where this user may write, or have the folder's owner allow it.",
            "safe mode", "HDFS takes no changes in safe mode. Wait until 'hdfs dfsadmin -safemode get' says OFF.",
            "cannot authenticate|GSS initiate failed|Ticket expired",
                    "There is no valid Kerberos ticket. " + ClusterLogin.KINIT,
            "InvalidToken",
                    "The delegation token is expired or cancelled. Put a new one into HADOOP_TOKEN_FILE_LOCATION.",
            "not allowed to impersonate|Unauthorized connection for super-user",
                    "Unset HADOOP_PROXY_USER, or have hadoop.proxyuser.* in the cluster's core-site.xml allow it.",
            "minReplication|enough number of replicas|All datanodes|bad datanode|Could not obtain block|Unable to create new block",
                    "A DataNode is down or full. Build again when it is back; files that arrived whole are kept.",
            "QuotaExceeded", SiteRemedies.QUOTA,
            "XAttr operation has been rejected|doesn't support .etXAttr",
                    "The plugin marks its files with extended attributes. Use an HDFS with dfs.namenode.xattrs.enabled.");

    private ClusterClient() {}

    /** The site files, without any scenario's settings. */
    public static Configuration configuration() {
        ScenarioSettings.use(List.of());
        Configuration conf = new Configuration();
        IMPATIENT.forEach(conf::set);
        return conf;
    }

    /** Hadoop's message without the server's stack trace, and the remedy if one is known. */
    public static Optional<String> explain(Throwable failure) {
        String text = Thrown.of(failure).text();
        return REMEDIES.entrySet().stream()
                .filter(remedy -> Pattern.compile(remedy.getKey()).matcher(text).find())
                .findFirst()
                .map(remedy -> String.valueOf(failure.getMessage()).split("\\R", -1)[0] + "\n" + remedy.getValue());
    }
}
