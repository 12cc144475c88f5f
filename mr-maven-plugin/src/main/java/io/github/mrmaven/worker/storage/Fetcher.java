package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.text.LocalNames;
import io.github.mrmaven.text.SlashPaths;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;

/** Copies a run's outputs to local folders. The HDFS client verifies each block's checksums as it reads. */
public final class Fetcher {
    private final Request.Fetch request;
    private final Consumer<String> progress;
    private final Storage storage;
    private final Transfers transfers = new Transfers();

    public Fetcher(Request.Fetch request, Consumer<String> progress) throws IOException {
        this.request = request;
        this.progress = progress;
        storage = Storage.open(request.location());
    }

    public Request.Fetched fetch() throws IOException, InterruptedException {
        if (!storage.holdsRun(request.runId())) {
            return new Request.Fetched(false, List.of(), List.of(), 0, null);
        }
        List<String> missing = new ArrayList<>();
        for (Map.Entry<String, String> output : request.outputs().entrySet()) {
            if (storage.fs().exists(storage.restingPlace(output.getValue()))) {
                try {
                    plan(storage.restingPlace(output.getValue()), Path.of(output.getKey()));
                } catch (UserError badName) {
                    return new Request.Fetched(true, List.of(), List.of(), 0, badName.getMessage());
                }
            } else {
                missing.add(output.getValue());
            }
        }
        transfers.runAll("fetched", progress);
        return new Request.Fetched(true, missing, uncovered(), transfers.count(), null);
    }

    private List<String> uncovered() throws IOException {
        List<String> files = new ArrayList<>();
        for (String folder : watchedFolders()) {
            // A job's folder at a fixed path is moved if it holds a declared output.
            for (org.apache.hadoop.fs.Path place :
                    new TreeSet<>(List.of(Storage.path(folder), storage.restingPlace(folder)))) {
                if (!isCovered(folder) && storage.fs().exists(place)) {
                    files.addAll(uncovered(folder, place));
                }
            }
        }
        return files;
    }

    /** Those at a place, named as they were in the folder. An empty file is as good as none. */
    private List<String> uncovered(String folder, org.apache.hadoop.fs.Path place) throws IOException {
        List<String> files = new ArrayList<>();
        for (RemoteIterator<LocatedFileStatus> all = storage.fs().listFiles(place, true); all.hasNext(); ) {
            FileStatus file = all.next();
            String path = folder
                    + Storage.plain(file.getPath())
                            .substring(Storage.plain(place).length());
            if (file.getLen() > 0 && !isCovered(path)) {
                files.add(path);
            }
        }
        return files;
    }

    /** With those beside the first whose names start like it, as a merged {@code output.csv} does. */
    private Set<String> watchedFolders() throws IOException {
        Set<String> folders = new TreeSet<>(request.watched());
        for (String output : request.watched().stream().limit(1).toList()) {
            for (FileStatus beside : storage.fs().listStatus(Storage.path(SlashPaths.parent(output)))) {
                Optional.of(Storage.plain(beside.getPath()))
                        .filter(path -> path.startsWith(output))
                        .ifPresent(folders::add);
            }
        }
        return folders;
    }

    private boolean isCovered(String path) {
        return request.outputs().values().stream().anyMatch(output -> SlashPaths.isAtOrBelow(path, output));
    }

    /** The listing of a file is that file, so an output that is a single file lands in the folder too. */
    private void plan(org.apache.hadoop.fs.Path source, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (FileStatus entry : storage.fs().listStatus(source)) {
            Path target = LocalNames.requireDistinct(
                    folder.resolve(LocalNames.requireAllowed(entry.getPath().getName())));
            if (entry.isDirectory()) {
                plan(entry.getPath(), target);
            } else {
                Files.createFile(target);
                transfers.add(entry.getLen(), () -> download(entry, target));
            }
        }
    }

    private void download(FileStatus source, Path target) throws IOException {
        try (InputStream in = storage.fs().open(source.getPath());
                OutputStream out = Files.newOutputStream(target)) {
            transfers.copy(in, out, source.getLen());
        }
    }
}
