package io.github.mrmaven.worker.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.text.UserError;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What we know about a file or folder of ours. Where it can be, that is an extended attribute, which can't outlive the
 * file. Elsewhere it is a note: in a folder itself, and for a file in the remote root, where no job reads it as input.
 * A note holds only for the version of the file that it was made for.
 */
public record Marks(FileSystem fs, Path remoteRoot) {
    /** The name of a folder's note, and in the remote root of the folder with the files' notes. */
    public static final String NOTES = "_mr-maven-marks";

    private static final String ATTRIBUTE = "user.mr-maven";

    /** Creates a folder with our mark, and refuses one in which someone else has put files. */
    public void own(Path folder) throws IOException {
        fs.mkdirs(folder);
        if (!isOurs(folder)) {
            if (fs.listStatus(folder).length > 0) {
                throw new UserError(
                        Storage.plain(folder)
                                + " holds files that the plugin did not put there. Move them, or choose another mr.remoteRoot.");
            }
            set(folder, "none");
        }
    }

    public boolean isOurs(Path path) throws IOException {
        return get(path).isPresent();
    }

    /** True for a file that a build with this remote root staged. Its lock tells that no such build is running. */
    public boolean isStaged(Path file) throws IOException {
        return get(file).orElse("").startsWith(Storage.plain(remoteRoot) + " ");
    }

    /** Removes what staging left at a fixed path, even if it was killed. False if no file of ours was there. */
    public boolean unstage(Path file) throws IOException {
        if (fs.exists(draftOf(file))) {
            fs.delete(draftOf(file), false);
        }
        return fs.exists(file) && isStaged(file) && fs.delete(file, false);
    }

    /** Beside the file, since no rename leads into an encryption zone or another mount. Its name shows that it is ours. */
    Path draftOf(Path file) {
        return new Path(file.getParent(), draftPrefix() + nameFor(file));
    }

    boolean isDraft(Path file) {
        return file.getName().startsWith(draftPrefix());
    }

    private String draftPrefix() {
        return ".mr-maven-" + nameFor(remoteRoot) + "-";
    }

    private static String nameFor(Path path) {
        return UUID.nameUUIDFromBytes(Storage.plain(path).getBytes(UTF_8)).toString();
    }

    /** Gives a whole file its name and its mark. */
    void publish(Path draft, Path file, String value) throws IOException {
        // An attribute moves with the file. A store renames by copying, which makes another version.
        boolean moves = Capabilities.hasAttributes(fs, draft);
        if (moves) {
            set(draft, value);
        }
        if (!(fs.mkdirs(file.getParent()) && fs.rename(draft, file))) {
            throw new IOException(Storage.plain(file) + " could not be created");
        }
        if (!moves) {
            set(file, value);
        }
    }

    void set(Path path, String value) throws IOException {
        if (Capabilities.hasAttributes(fs, path)) {
            fs.setXAttr(path, ATTRIBUTE, value.getBytes(UTF_8));
            return;
        }
        FileStatus status = fs.getFileStatus(path);
        try (OutputStream note = fs.create(noteOf(status), true)) {
            note.write((heading(status) + value).getBytes(UTF_8));
        }
    }

    Optional<String> get(Path path) throws IOException {
        try {
            return Capabilities.hasAttributes(fs, path)
                    ? Optional.ofNullable(fs.getXAttrs(path).get(ATTRIBUTE)).map(bytes -> new String(bytes, UTF_8))
                    : noted(fs.getFileStatus(path));
        } catch (org.apache.hadoop.security.AccessControlException | AccessDeniedException someoneElses) {
            return Optional.empty();
        }
    }

    private Optional<String> noted(FileStatus status) throws IOException {
        String heading = heading(status);
        try (InputStream note = fs.open(noteOf(status))) {
            return Optional.of(new String(note.readAllBytes(), UTF_8))
                    .filter(text -> text.startsWith(heading))
                    .map(text -> text.substring(heading.length()));
        } catch (FileNotFoundException none) {
            return Optional.empty();
        }
    }

    private Path noteOf(FileStatus status) {
        return status.isDirectory()
                ? new Path(status.getPath(), NOTES)
                : new Path(new Path(remoteRoot, NOTES), nameFor(status.getPath()));
    }

    private String heading(FileStatus status) throws IOException {
        return "format 1 " + (status.isDirectory() ? "folder" : Capabilities.version(fs, status)) + "\n";
    }
}
