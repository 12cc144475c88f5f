package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.text.SlashPaths;
import io.github.mrmaven.worker.engine.WorkerEngine;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.MD5Hash;

/**
 * One scenario's part of the file system.
 *
 * @param shared others use this file system too
 */
public record Storage(FileSystem fs, Path root, boolean shared) {

    /** Where a run's outputs at fixed paths go on a cluster, to make way for the next scenario. */
    private static final String MOVED_OUTPUTS = "/fixed-outputs";

    public static Storage open(Location location) throws IOException {
        FileSystem.closeAll();
        WorkerEngine engine = WorkerEngine.of(location);
        return new Storage(engine.connect(), path(engine.isShared() ? location.root() : "/"), engine.isShared());
    }

    /** Takes the text as a plain path, never as a URI or a glob. */
    public static Path path(String absolute) {
        return new Path(null, null, absolute);
    }

    static String plain(Path path) {
        return path.toUri().getPath();
    }

    Marks marks() {
        return new Marks(fs, shared ? root.getParent() : root);
    }

    /** The mark of a staged file. Overwriting the file drops it, and appending changes the length. */
    String stamp(Upload upload, long length) {
        return (shared ? plain(root.getParent()) + " " : "") + upload.digest() + ":" + length;
    }

    /** True for a path outside the scenario's own folder, which only a cluster has. */
    boolean isFixed(String path) {
        return !SlashPaths.isAtOrBelow(path, plain(root));
    }

    /** Where an output is once its run is over. */
    Path restingPlace(String output) {
        return path(isFixed(output) ? plain(root) + MOVED_OUTPUTS + output : output);
    }

    /** A cluster may know the user by another name than the client's rules give, or by an id. */
    String ownerOfNewFiles() throws IOException {
        Path probe = new Path(root, "_owner");
        fs.create(probe).close();
        String owner = fs.getFileStatus(probe).getOwner();
        fs.delete(probe, false);
        return owner;
    }

    /** Notes which run the outputs come from. The job of a failed one may still be writing. */
    public void markEnd(String runId, RunResult result) throws IOException {
        boolean succeeded = result.stuck() == null && result.steps().stream().noneMatch(StepResult::failed);
        markRun(shared && succeeded ? withFiles(runId) : runId);
    }

    boolean holdsRun(String runId) throws IOException {
        return fs.exists(root) && (isMarked(root, runId) || (shared && isMarked(root, withFiles(runId))));
    }

    /** On a cluster, others can change the outputs before they are fetched. */
    private String withFiles(String runId) throws IOException {
        Set<String> files = new TreeSet<>();
        for (RemoteIterator<LocatedFileStatus> all = fs.listFiles(root, true); all.hasNext(); ) {
            FileStatus file = all.next();
            if (!file.getPath().getName().equals(Marks.NOTES)) {
                files.add(plain(file.getPath()) + " " + file.getLen() + " " + file.getModificationTime());
            }
        }
        return runId + " " + MD5Hash.digest(files.toString());
    }

    void markRun(String runId) throws IOException {
        if (shared) {
            marks().own(root);
        } else {
            UnlistedState.leaveSafeMode((DistributedFileSystem) fs);
            fs.mkdirs(root);
        }
        marks().set(root, runId);
    }

    boolean isMarked(Path path, String value) throws IOException {
        return marks().get(path).filter(value::equals).isPresent();
    }
}
