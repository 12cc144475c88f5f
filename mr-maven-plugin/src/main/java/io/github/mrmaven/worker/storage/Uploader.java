package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.worker.format.TextToSequenceFile;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** Uploads files and marks each as it is completed. The DataNodes verify the checksum of every packet. */
record Uploader(Storage storage, Location location) {
    void upload(Collection<Upload> uploads, Consumer<String> progress) throws IOException, InterruptedException {
        Transfers transfers = new Transfers();
        try (ProjectLoaders loaders = ProjectLoaders.open(location)) {
            for (Upload upload : uploads) {
                transfers.add(upload.size(), () -> upload(upload, transfers, loaders));
            }
            transfers.runAll("staged", progress);
        }
    }

    private void upload(Upload upload, Transfers transfers, ProjectLoaders loaders)
            throws IOException, InterruptedException {
        Path destination = Storage.path(upload.destination());
        Path draft = draft(destination);
        long length = loaders.withFittingLibraries(project -> {
            // A conversion may be a second attempt.
            boolean overwrite = storage.isFixed(upload.destination()) || upload.conversion() != null;
            try (InputStream in = new FileInputStream(upload.source());
                    FSDataOutputStream out = storage.fs().create(draft, overwrite)) {
                if (upload.conversion() == null) {
                    transfers.copy(in, out, upload.size());
                } else {
                    new TextToSequenceFile(upload.name(), upload.conversion(), project).convert(in, out);
                }
                return out.getPos();
            }
        });
        requireUnchanged(upload);
        if (storage.shared()) {
            storage.marks().publish(draft, destination, storage.stamp(upload, length));
        } else {
            storage.marks().set(destination, storage.stamp(upload, length));
        }
    }

    /** Otherwise the new content would bear the old one's mark, and pass for it in later builds. */
    private static void requireUnchanged(Upload upload) throws IOException {
        BasicFileAttributes now = Files.readAttributes(new File(upload.source()).toPath(), BasicFileAttributes.class);
        if (now.size() != upload.size() || now.lastModifiedTime().toMillis() != upload.modified()) {
            throw new UserError(
                    upload.name() + " was changed during the build. Build again when nothing writes to it.");
        }
    }

    /** Where others can look, no partial file has the final name. Elsewhere the missing mark is enough. */
    private Path draft(Path destination) {
        if (storage.isFixed(Storage.plain(destination))) {
            return storage.marks().draftOf(destination);
        }
        return storage.shared() ? new Path(storage.root(), ".draft-" + UUID.randomUUID()) : destination;
    }
}
