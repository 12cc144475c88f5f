package io.github.mrmaven.worker.format;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.text.UserError;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** The codecs with which files are read and written outside a job. */
final class Codecs {
    private static final String LISTED = "io.compression.codecs";

    private Codecs() {}

    /** Hadoop gives no codec at all if one that is listed is missing, as those of -libjars or of a site are here. */
    static Configuration configuration(ClassLoader project) {
        Configuration conf = new Configuration();
        conf.setClassLoader(project);
        conf.set(
                LISTED,
                conf.getTrimmedStringCollection(LISTED).stream()
                        .filter(name -> project.getResource(name.replace('.', '/') + ".class") != null)
                        .collect(joining(",")));
        return conf;
    }

    static CompressionCodec forSuffix(String name, Configuration conf) {
        CompressionCodec codec =
                new CompressionCodecFactory(conf).getCodec(new Path("file" + name.substring(name.lastIndexOf('.'))));
        if (codec == null) {
            throw new UserError(
                    "no codec for this suffix is among the project's dependencies. Add one, such as hadoop-lzo"
                            + " for LZO. Hadoop's Zstandard files end in .zst.");
        }
        return codec;
    }
}
