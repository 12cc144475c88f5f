package io.github.mrmaven.explain;

import java.nio.file.Files;
import java.nio.file.Path;

/** Hadoop has a dozen ways of saying that a disk is full, most of which name no disk, so a failed build looks itself. */
public final class FullDisk {
    /** HDFS reserves a whole block for each open file, however little goes into it. */
    private static final long BLOCK_MIB = 128;
    /** Staging writes so many at once. */
    private static final int OPEN_FILES = 8;

    private FullDisk() {}

    /** What to add to a failure's message, or nothing if there is room. */
    public static String note(Path folder) {
        long freeMib = folder.toFile().getUsableSpace() >> 20;
        return Files.exists(folder) && freeMib <= OPEN_FILES * BLOCK_MIB
                ? "\nThe disk is full, or nearly: " + folder + " has " + freeMib + " MiB left, and HDFS reserves "
                        + BLOCK_MIB + " MiB for each file that is being written. Free some space and build again."
                : "";
    }
}
