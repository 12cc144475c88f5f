package io.github.mrmaven.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * Where one scenario lives.
 *
 * @param nameNodePort of the embedded HDFS
 * @param root the folder of the embedded HDFS that the scenario sees as {@code /}
 * @param classpath the project's classes and libraries, without Hadoop
 */
public record Site(int nameNodePort, String root, List<String> classpath) implements Serializable {
    /** The default file system of the embedded engines. Its host is a label, and is never looked up. */
    public static final String EMBEDDED_FILE_SYSTEM = "hdfs://embedded";
}
