package io.github.mrmaven.golden;

import java.io.IOException;
import java.nio.file.Path;

/** Turns files that only Hadoop can read into plain ones. Each method returns a scratch file. */
public interface Decoder {
    /** The content of a file whose suffix names a codec. */
    Path decompress(Path file) throws IOException;

    /** The records of a SequenceFile or a MapFile folder, a row a line. */
    Path sequenceFileRows(Path file) throws IOException;

    /** The records that the project's InputFormat reads from a file, a row a line. */
    Path inputFormatRows(Path file, String inputFormat) throws IOException;
}
