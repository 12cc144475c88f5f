package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.worker.format.TextToSequenceFile;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Makes a scenario's storage hold exactly its input: uploads what changed, and removes everything else. */
public final class Stager {
    private final Request.Stage request;
    private final Consumer<String> progress;
    private final Storage storage;
    private final Map<String, Upload> pending = new LinkedHashMap<>();
    private final Set<String> neededFolders = new HashSet<>();
    private final Set<String> foundFolders = new HashSet<>();
    private int removed;

    public Stager(Request.Stage request, Consumer<String> progress) throws IOException {
        this.request = request;
        this.progress = progress;
        storage = Storage.open(request.site());
        for (Upload upload : request.uploads()) {
            pending.put(upload.destination(), upload);
            need(Storage.path(upload.destination()).getParent());
        }
        request.folders().forEach(folder -> need(Storage.path(folder)));
    }

    private void need(@Nullable Path folder) {
        if (folder != null && neededFolders.add(Storage.plain(folder))) {
            need(folder.getParent());
        }
    }

    public Request.Staged stage() throws IOException, InterruptedException {
        storage.markRun("none");
        prune(storage.root());
        for (String folder : request.folders()) {
            if (!foundFolders.contains(folder)) {
                storage.fs().mkdirs(Storage.path(folder));
            }
        }
        Transfers transfers = new Transfers();
        try (ProjectLoaders loaders = ProjectLoaders.open(request.site().classpath())) {
            for (Upload upload : pending.values()) {
                transfers.add(upload.size(), () -> upload(upload, transfers, loaders.main()));
            }
            transfers.runAll("staged", progress);
        }
        return new Request.Staged(pending.size(), request.uploads().size() - pending.size(), removed);
    }

    private void prune(Path folder) throws IOException {
        for (FileStatus entry : storage.fs().listStatus(folder)) {
            String path = Storage.plain(entry.getPath());
            Upload upload = pending.get(path);
            if (entry.isDirectory() && neededFolders.contains(path)) {
                foundFolders.add(path);
                prune(entry.getPath());
            } else if (upload != null
                    && entry.isFile()
                    && storage.isMarked(entry.getPath(), mark(upload, entry.getLen()))) {
                pending.remove(path);
            } else {
                storage.fs().delete(entry.getPath(), true);
                removed += upload == null ? 1 : 0;
            }
        }
    }

    /** Overwriting a file drops its mark, and appending to it changes the length. */
    private static String mark(Upload upload, long length) {
        return upload.digest() + ":" + length;
    }

    private void upload(Upload upload, Transfers transfers, ClassLoader project) throws IOException {
        Path destination = Storage.path(upload.destination());
        long length;
        try (InputStream in = new FileInputStream(upload.source());
                FSDataOutputStream out = storage.fs().create(destination, false)) {
            if (upload.conversion() == null) {
                transfers.copy(in, out, upload.size());
            } else {
                new TextToSequenceFile(upload.name(), upload.conversion(), project).convert(in, out);
            }
            length = out.getPos();
        }
        storage.mark(destination, mark(upload, length));
    }
}
