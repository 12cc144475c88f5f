package io.github.mrmaven.worker.engine;

import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.worker.process.RunContext;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The {@code cluster} engine. It tunes nothing: a job runs with the site files' settings and the scenario's. */
record ClusterWorkerEngine(Location location) implements WorkerEngine {
    @Override
    public FileSystem connect() throws IOException {
        Configuration conf = ClusterClient.configuration();
        ClusterLogin.logIn(location.address());
        // Not the cached instance, which the driver must get with its own settings.
        return FileSystem.newInstance(conf);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public Map<String, String> defaults(long inputBytes) {
        return Map.of();
    }

    @Override
    public Map<String, String> pinned() {
        return Map.of();
    }

    @Override
    public void prepare(Job job) throws IOException {
        Configuration conf = job.getConfiguration();
        if (Platform.WINDOWS) {
            // Otherwise the containers' commands and class paths would be written for cmd.
            conf.setBoolean(MRConfig.MAPREDUCE_APP_SUBMISSION_CROSS_PLATFORM, true);
            conf.setIfUnset(MRJobConfig.MR_AM_ADMIN_USER_ENV, "LD_LIBRARY_PATH={{HADOOP_COMMON_HOME}}/lib/native");
        }
        Set<String> tags = new LinkedHashSet<>(conf.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
        tags.add(location.address().value("buildTag"));
        conf.set(MRJobConfig.JOB_TAGS, String.join(",", tags));
        String root = location.root().substring(0, location.root().lastIndexOf('/') + 1);
        new Shipper(
                        location.shipment(),
                        location.address().value("fileSystem") + root + Request.Connected.LIBRARY_FOLDER)
                .shipTo(job);
    }

    @Override
    public void submitted(Job job) {
        RunContext.current()
                .print("Submitted '" + job.getJobName() + "' as " + job.getJobID() + ": " + job.getTrackingURL());
    }

    @Override
    public long pollMillis() {
        return 500;
    }
}
