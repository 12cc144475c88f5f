package io.github.mrmaven.worker.storage;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.io.IOUtils;

/** Copies as much of a Hadoop folder as a person would look at. */
public final class Glimpses {
    private static final int MOST_FILES = 1000;

    private Glimpses() {}

    /** Gives the number of files that were left out. */
    public static int copy(Request.Glimpse request) throws IOException {
        FileSystem fs = Storage.open(request.location()).fs();
        List<FileStatus> files = new ArrayList<>();
        int leftOut = 0;
        RemoteIterator<LocatedFileStatus> all =
                fs.exists(Storage.path(request.source())) ? fs.listFiles(Storage.path(request.source()), true) : null;
        while (all != null && all.hasNext()) {
            FileStatus file = all.next();
            if (files.size() < MOST_FILES) {
                files.add(file);
            } else {
                leftOut++;
            }
        }
        // The small ones first, so that the large ones share what those leave.
        files.sort(Comparator.comparingLong(FileStatus::getLen));
        long budget = request.mostBytes();
        for (int i = 0; i < files.size(); i++) {
            FileStatus file = files.get(i);
            long share = Math.min(file.getLen(), budget / (files.size() - i));
            budget -= share;
            String name =
                    Storage.plain(file.getPath()).substring(request.source().length() + 1);
            Path target = Path.of(request.target(), name + (share < file.getLen() ? Request.Glimpse.CUT : ""));
            Files.createDirectories(requireNonNull(target.getParent()));
            try (InputStream in = fs.open(file.getPath());
                    OutputStream out = Files.newOutputStream(target)) {
                IOUtils.copyBytes(in, out, share, false);
            }
        }
        return leftOut;
    }
}
