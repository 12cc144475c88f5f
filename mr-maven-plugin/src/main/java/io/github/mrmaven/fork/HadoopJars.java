package io.github.mrmaven.fork;

import java.nio.file.Path;
import java.util.List;

/** The project's Hadoop as a cluster has it: with its own versions of its libraries. Resolved on first use. */
public interface HadoopJars {
    HadoopVersion version();

    List<Path> client();

    List<Path> hdfsServer();

    List<Path> yarnServer();
}
