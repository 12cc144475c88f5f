package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.JobResult;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.text.SlashPaths;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * On a cluster, the paths outside the remote root that a driver hard-codes. They are ours for one run only, and only if
 * nothing else is there.
 */
public final class FixedPaths {
    private final Request.Stage input;
    private final List<Upload> uploads;
    private final List<String> folders;
    /** Those that the drivers may have written. */
    private final List<String> outputs;
    /** Those that did not exist before, children first. */
    private final Set<String> createdFolders = new TreeSet<>(Comparator.reverseOrder());

    public FixedPaths(Request.Stage input, List<String> outputs, Storage storage) {
        this.input = input;
        uploads = input.uploads().stream()
                .filter(upload -> storage.isFixed(upload.destination()))
                .toList();
        folders = input.folders().stream().filter(storage::isFixed).toList();
        this.outputs = new ArrayList<>(outputs.stream().filter(storage::isFixed).toList());
    }

    /** Refuses before it writes anything. Only once it has returned may the paths be vacated. */
    public void claim(Storage storage) throws IOException {
        FileSystem fs = storage.fs();
        List<String> destinations = uploads.stream().map(Upload::destination).toList();
        for (String output : outputs) {
            if (fs.exists(Storage.path(output))) {
                throw refusal(output);
            }
        }
        List<Path> leftOvers = new ArrayList<>();
        for (String path :
                Stream.concat(folders.stream(), destinations.stream()).toList()) {
            RemoteIterator<LocatedFileStatus> files =
                    fs.exists(Storage.path(path)) ? fs.listFiles(Storage.path(path), true) : null;
            while (files != null && files.hasNext()) {
                Path file = files.next().getPath();
                if (!storage.marks().isDraft(file) && !storage.marks().isStaged(file)) {
                    throw refusal(Storage.plain(file));
                }
                leftOvers.add(file);
            }
        }
        for (Path file : leftOvers) {
            fs.delete(file, false);
        }
        for (String folder : folders) {
            noteIfAbsent(fs, Storage.path(folder));
        }
        for (String path :
                Stream.concat(destinations.stream(), outputs.stream()).toList()) {
            noteIfAbsent(fs, Storage.path(path).getParent());
        }
    }

    public void occupy(Storage storage, Consumer<String> progress) throws IOException, InterruptedException {
        for (String folder : folders) {
            storage.fs().mkdirs(Storage.path(folder));
        }
        new Uploader(storage, input.location()).upload(uploads, progress);
    }

    public List<String> createdFolders() {
        return List.copyOf(createdFolders);
    }

    /** In place of {@link #claim} and {@link #occupy}, which another worker has done. */
    public void takeOver(List<String> created) {
        createdFolders.addAll(created);
    }

    private void noteIfAbsent(FileSystem fs, Path folder) throws IOException {
        if (!createdFolders.contains(Storage.plain(folder)) && !fs.exists(folder)) {
            createdFolders.add(Storage.plain(folder));
            noteIfAbsent(fs, folder.getParent());
        }
    }

    private static UserError refusal(String path) {
        return new UserError(
                path
                        + " exists on the cluster, and the plugin never replaces what it did not create. Move it away yourself, or give the driver its paths as arguments.");
    }

    /** Leaves an output alone that a job found there already: the same account may have run the real job meanwhile. */
    public void disownOutputsFoundBy(RunResult result) {
        List<String> refusals = result.steps().stream()
                .flatMap(StepResult::allThrown)
                .map(Thrown::root)
                .filter(cause -> cause.type().endsWith("FileAlreadyExistsException"))
                .map(Thrown.Cause::message)
                .toList();
        List<String> written = foldersOf(result, job -> !job.failed()).toList();
        Predicate<String> ours = path -> written.stream().anyMatch(folder -> SlashPaths.isAtOrBelow(path, folder));
        List<String> found = Stream.concat(
                        outputs.stream().flatMap(SlashPaths::withParents), foldersOf(result, JobResult::failed))
                .filter(path -> refusals.stream().anyMatch(naming(path)))
                .filter(ours.negate())
                .toList();
        outputs.removeIf(output -> !ours.test(output)
                && found.stream()
                        .anyMatch(
                                path -> SlashPaths.isAtOrBelow(output, path) || SlashPaths.isAtOrBelow(path, output)));
    }

    /** Of a message that has the whole path, with or without its file system. */
    private static Predicate<String> naming(String path) {
        return Pattern.compile("(?:^| |:(?://[^/ ]*)?)" + Pattern.quote(path) + " ")
                .asPredicate();
    }

    /** A job's folder that is known to be new goes with the outputs, or the next run would find it there. */
    public void adoptFoldersMadeBy(RunResult result) {
        Predicate<String> isNew =
                folder -> createdFolders.stream().anyMatch(created -> SlashPaths.isAtOrBelow(folder, created));
        for (String folder : foldersOf(result, job -> job.state() != JobResult.State.NOT_SUBMITTED)
                .filter(isNew)
                .toList()) {
            outputs.add(folder);
            createdFolders.addAll(
                    SlashPaths.withParents(folder).skip(1).filter(isNew).toList());
        }
    }

    private static Stream<String> foldersOf(RunResult result, Predicate<JobResult> wanted) {
        return result.jobs().stream()
                .filter(wanted)
                .flatMap(job -> Stream.ofNullable(job.format()))
                .map(JobResult.Format::path)
                .filter(folder -> folder.startsWith("/"));
    }

    /** Moves the outputs into the scenario's own folder, and takes back what {@link #occupy} made. */
    public void vacate(Storage storage) throws IOException {
        try {
            moveOutputs(storage);
        } finally {
            FileSystem fs = storage.fs();
            for (Upload upload : uploads) {
                storage.marks().unstage(Storage.path(upload.destination()));
            }
            for (String folder : createdFolders) {
                if (fs.exists(Storage.path(folder)) && fs.listStatus(Storage.path(folder)).length == 0) {
                    fs.delete(Storage.path(folder), false);
                }
            }
        }
    }

    private void moveOutputs(Storage storage) throws IOException {
        FileSystem fs = storage.fs();
        String user = UserGroupInformation.getCurrentUser().getShortUserName();
        List<String> foreign = new ArrayList<>();
        for (String output : new TreeSet<>(outputs)) {
            if (!fs.exists(Storage.path(output))) {
                continue;
            }
            // Nothing kept others from the path while the drivers ran. A store may know of no owners.
            String owner = fs.getFileStatus(Storage.path(output)).getOwner();
            if (owner.isEmpty() || owner.equals(user) || owner.equals(storage.ownerOfNewFiles())) {
                move(fs, Storage.path(output), storage.restingPlace(output));
            } else {
                foreign.add(output);
            }
        }
        if (!foreign.isEmpty()) {
            throw refusal(foreign.get(0));
        }
    }

    /** No rename crosses the border of an encryption zone or of a mount. */
    private static void move(FileSystem fs, Path output, Path kept) throws IOException {
        fs.mkdirs(kept.getParent());
        try {
            if (fs.rename(output, kept)) {
                return;
            }
        } catch (IOException refused) {
            System.out.println("Copying " + output + ", which can't be renamed: " + refused.getMessage());
        }
        if (!FileUtil.copy(fs, output, fs, kept, true, fs.getConf())) {
            throw new IOException(output + " could not be moved to " + kept);
        }
    }
}
