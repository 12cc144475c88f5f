package io.github.mrmaven.explain;

import java.nio.file.Files;
import java.nio.file.Path;

/** Hadoop has a dozen ways of saying that a disk is full, most of which name no disk, so a failed build looks itself. */
public final class FullDisk {
    /** A DataNode takes no block, however little goes into it, unless a whole one would fit. */
    private static final long BLOCK_MIB = 128;

    private FullDisk() {}

    /** What to add to a failure's message, or nothing if there is room. */
    public static String note(Path folder) {
        long freeMib = folder.toFile().getUsableSpace() >> 20;
        return Files.exists(folder) && freeMib <= BLOCK_MIB
                ? "\nThe disk is full: " + folder + " has " + freeMib + " MiB left, and HDFS needs more than "
                        + BLOCK_MIB + " MiB to write any file. Free some space and build again."
                : "";
    }
}
