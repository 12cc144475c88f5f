package io.github.mrmaven.plan;

import io.github.mrmaven.protocol.LocalPath;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.text.SlashPaths;
import io.github.mrmaven.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a scenario's folders are in its file system.
 *
 * @param fileSystem a URI without a path
 * @param base the parent of input, output and work
 * @param home the user's HDFS home
 */
public record Layout(String fileSystem, String base, String home) {
    private static final Pattern HDFS_ADDRESS = Pattern.compile("^hdfs:(?://[^/]*)?", Pattern.CASE_INSENSITIVE);

    /** Stand-ins, which give way to the real folders once the cluster has been reached. */
    public static final Layout CLUSTER =
            new Layout("cluster://default-fs", "/<remote scenario folder>", "/<HDFS home>");

    public boolean isFixed(String path) {
        return !SlashPaths.isAtOrBelow(path, base);
    }

    /** False for any other spelling of the address, and so for one that may lead to the same file system. */
    public boolean isAddressOf(String uri) {
        String scheme = fileSystem.substring(0, fileSystem.indexOf(':'));
        return Stream.of(fileSystem, fileSystem.replaceFirst(":\\d+$", ""), scheme + "://")
                        .anyMatch(address -> uri.startsWith(address + "/"))
                || uri.matches(Pattern.quote(scheme) + ":/[^/].*");
    }

    public static Layout embedded(String user) {
        return new Layout(Location.EMBEDDED_FILE_SYSTEM, Location.EMBEDDED_BASE, "/user/" + user);
    }

    String input() {
        return base + "/input";
    }

    public String output() {
        return base + "/output";
    }

    public String work() {
        return base + "/work";
    }

    /** The file that gets what the drivers print, if an output names it. */
    public String stdout() {
        return base + "/stdout";
    }

    Map<String, String> placeholders() {
        Map<String, String> paths = new HashMap<>();
        Stream.of("input", "output", "work", "stdout")
                .forEach(name -> paths.put("mr." + name, fileSystem + base + "/" + name));
        return paths;
    }

    /** The absolute path that a {@code to} or {@code path} stands for. */
    String resolve(String text, Consumer<String> problems) {
        Optional<String> local = LocalPath.stored(text);
        String path = local.isPresent()
                ? local.get()
                : text.startsWith(fileSystem + "/")
                        ? text.substring(fileSystem.length())
                        : HDFS_ADDRESS.matcher(text).replaceFirst("/");
        if (path.contains(":")) {
            problems.accept(
                    "'" + text
                            + "' is no path that can be declared. Write @{mr.input}/x, /data/x, data/x, hdfs://host/data/x, file:///data/x or D:/data/x, with no other colon.");
        }
        return SlashPaths.resolve(home, path);
    }

    /** What is said of a job that has such a path on a cluster. */
    public static String needsConsent(String fixedPath) {
        return "uses the fixed path " + fixedPath
                + Words.pasteable(", outside mr.remoteRoot. Allow that with -Dmr.allowFixedPaths.");
    }
}
