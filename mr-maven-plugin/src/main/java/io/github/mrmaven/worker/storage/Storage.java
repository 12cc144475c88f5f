package io.github.mrmaven.worker.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.protocol.Site;
import io.github.mrmaven.worker.engine.HdfsRedirect;
import io.github.mrmaven.worker.engine.LocalEngine;
import io.github.mrmaven.worker.engine.ScenarioSettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One scenario's part of HDFS. What we know about a file is kept in an extended attribute of it, which can't outlive
 * the file or be left behind by a killed build.
 */
public record Storage(FileSystem fs, Path root) {
    private static final String MARK = "user.mr-maven";

    public static Storage open(Site site) throws IOException {
        HdfsRedirect.enter(site);
        ScenarioSettings.use(List.of(LocalEngine.defaults(0)));
        return new Storage(FileSystem.get(new Configuration()), new Path("/"));
    }

    /** Takes the text as a plain path, never as a URI or a glob. */
    static Path path(String absolute) {
        return new Path(null, null, absolute);
    }

    static String plain(Path path) {
        return path.toUri().getPath();
    }

    /** Notes which run the outputs come from. */
    public void markRun(String runId) throws IOException {
        fs.mkdirs(root);
        mark(root, runId);
    }

    void mark(Path path, String value) throws IOException {
        fs.setXAttr(path, MARK, value.getBytes(UTF_8));
    }

    boolean isMarked(Path path, String value) throws IOException {
        return Arrays.equals(fs.getXAttrs(path).get(MARK), value.getBytes(UTF_8));
    }
}
