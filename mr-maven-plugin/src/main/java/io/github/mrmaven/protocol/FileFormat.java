package io.github.mrmaven.protocol;

/** What a file holds, if not lines of text. {@code worker.format} has the reader of each that can be read. */
public enum FileFormat {
    /** The byte after SEQ is a version, 6 since before Hadoop 1. Text has a tab, a letter or Hive's ^A to ^C there. */
    SEQUENCE_FILE("a SequenceFile", "seq", "SEQ[\\x04-\\x08].*", true),
    AVRO("an Avro file", "avro", "Obj\\x01.*avro\\..*", false),
    PARQUET("a Parquet file", "parquet", "PAR1.*PAR1", false),
    ORC("an ORC file", "orc", "ORC.{6,}ORC[^\\n]", false),
    BINARY("binary data", "bin", "(?!)", false),
    COMPRESSED("what its suffix names", "(?!)", "(?!)", true),
    INPUT_FORMAT("what the project's InputFormat reads", "(?!)", "(?!)", true);

    public final String description;
    /** A regular expression. It is no part of a dataset's name. */
    public final String suffix;
    /** A regular expression for the file's first bytes and then its last four, as Latin-1. */
    public final String signature;

    public final boolean readable;

    FileFormat(String description, String suffix, String signature, boolean readable) {
        this.description = description;
        this.suffix = suffix;
        this.signature = "(?s)" + signature;
        this.readable = readable;
    }
}
