package io.github.mrmaven.fork;

import io.github.mrmaven.text.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version of Hadoop, vendor's suffix and all. */
public record HadoopVersion(String text) {
    private static final Pattern MAJOR_MINOR = Pattern.compile("(\\d+)\\.(\\d+)");

    /** The one that the plugin is built with. */
    public static final HadoopVersion PLUGINS = new HadoopVersion("3.5.0");

    /** Why the plugin's hooks or this JVM can't run it, if so. */
    public Optional<String> obstacle(Jvm jvm) {
        return isBefore(3, 3)
                ? Optional.of("The embedded engines run Hadoop 3.3 and newer, not " + text + ".")
                : javaObstacle(jvm);
    }

    /** The same for a cluster's client, which needs fewer hooks. */
    public Optional<String> clientObstacle(Jvm jvm) {
        return isBefore(2, 7)
                ? Optional.of(
                        "A cluster is reached with the project's own client, from Hadoop 2.7 on, and this is " + text
                                + ". Depend on the cluster's version of org.apache.hadoop:hadoop-client, or use an embedded engine.")
                : javaObstacle(jvm);
    }

    private Optional<String> javaObstacle(Jvm jvm) {
        // From Java 23 on Subject.getSubject, which Hadoop called until 3.5, throws.
        return jvm.version() >= 23 && isBefore(3, 5)
                ? Optional.of("Hadoop " + text + " can't run on Java " + jvm.version()
                        + Words.pasteable(
                                " (\"getSubject is not supported\"), but on Java 17, with -Dmr.jvm=<jdk>/bin/java."))
                : Optional.empty();
    }

    public boolean isVendors() {
        return !text.matches("\\d+\\.\\d+\\.\\d+(?:-SNAPSHOT)?");
    }

    public boolean isBefore(int major, int minor) {
        Matcher numbers = MAJOR_MINOR.matcher(text);
        return numbers.lookingAt()
                && Arrays.compare(
                                new int[] {Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2))},
                                new int[] {major, minor})
                        < 0;
    }
}
