package io.github.mrmaven.worker.storage;

import java.io.IOException;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a file system offers beyond that which Hadoop's specification promises of all. Under viewfs it varies by path. */
final class Capabilities {
    private Capabilities() {}

    /** The path must exist. */
    static boolean hasAttributes(FileSystem fs, Path path) throws IOException {
        try {
            return fs.hasPathCapability(path, CommonPathCapabilities.FS_XATTRS);
        } catch (NoSuchMethodError oldClient) {
            try {
                fs.getXAttrs(path);
                return true;
            } catch (UnsupportedOperationException none) {
                return false;
            }
        }
    }

    /** Changes when the file is written again. A store's times may be whole seconds, so its tag of the content counts too. */
    static String version(FileSystem fs, FileStatus file) throws IOException {
        String plain = file.getLen() + " " + file.getModificationTime();
        try {
            return fs.hasPathCapability(file.getPath(), CommonPathCapabilities.ETAGS_AVAILABLE)
                            && file instanceof EtagSource tagged
                    ? plain + " " + tagged.getEtag()
                    : plain;
        } catch (NoSuchMethodError oldClient) {
            return plain;
        }
    }
}
