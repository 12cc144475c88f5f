package io.github.mrmaven.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** Absolute paths of Hadoop's, as text. The JDK's paths would bring the local disk's separator and forbidden names. */
public final class SlashPaths {
    private SlashPaths() {}

    /** Without empty names, dots or a slash at its end. */
    public static String resolve(String folder, String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : (path.startsWith("/") ? path : folder + "/" + path).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }

    public static String withoutFileSystem(String uri) {
        return uri.replaceFirst("^[^:/]+:(?://[^/]*)?", "");
    }

    public static String parent(String path) {
        return resolve(path, "..");
    }

    /** From the path upwards, without the root. */
    public static Stream<String> withParents(String path) {
        return Stream.iterate(path, folder -> !folder.equals("/"), SlashPaths::parent);
    }

    public static boolean isAtOrBelow(String path, String ancestor) {
        return ancestor.equals("/") || (path + "/").startsWith(ancestor + "/");
    }
}
