package io.github.mrmaven.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Java launcher, the folder of the JDK that it starts, and its feature version. */
public record Jvm(Path launcher, Path home, int version) {
    private static final int OLDEST = 17;
    private static final Pattern HOME = Pattern.compile("java\\.home = (.*)");
    private static final String SUFFIX = Platform.WINDOWS ? ".exe" : "";

    private static final Pattern VERSION = Pattern.compile("java\\.specification\\.version = (?:1\\.)?(\\d+)");

    public static Jvm current() {
        return new Jvm(
                Path.of(System.getProperty("java.home"), "bin", "java" + SUFFIX),
                Path.of(System.getProperty("java.home")),
                Runtime.version().feature());
    }

    /** Asks a launcher, or a JDK's folder, for its version. */
    public static Jvm at(Path path) throws IOException {
        Path named = Files.isDirectory(path) ? path.resolve("bin/java") : path;
        Path launcher = Files.exists(named) ? named : named.resolveSibling(FileTree.name(named) + SUFFIX);
        if (!Files.isExecutable(launcher)) {
            throw new UserError(launcher + " is no Java launcher. Set mr.jvm to the path of a JDK's bin/java.");
        }
        Process process = new ProcessBuilder(launcher.toString(), "-XshowSettings:properties", "-version")
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String settings = new String(process.getInputStream().readAllBytes(), UTF_8);
        Matcher version = VERSION.matcher(settings);
        if (!version.find()) {
            throw new UserError(
                    launcher + " does not tell its Java version. Set mr.jvm to the path of a JDK's bin/java.");
        }
        Path home = HOME.matcher(settings)
                .results()
                .flatMap(reported -> FileNames.ifPath(reported.group(1)).stream())
                .filter(Files::exists)
                .findFirst()
                .orElse(launcher.toRealPath().resolve("../..").normalize());
        // On Windows a launcher may be a shim, which would stand between a JVM and the parent that it watches.
        Path own = home.resolve("bin/java.exe");
        return new Jvm(
                Platform.WINDOWS && Files.exists(own) ? own : launcher, home, Integer.parseInt(version.group(1)));
    }

    /** Their paths or times change when another JDK takes this one's place. */
    Stream<Path> files() throws IOException {
        return Stream.of(launcher.toRealPath(), home.resolve("lib/modules"));
    }

    public void requireNewEnough() {
        if (version < OLDEST) {
            throw new UserError("The JVM for the jobs, " + launcher + ", is Java " + version + ", and the plugin needs "
                    + OLDEST + ". Name a newer one in mr.jvm; the project may still compile for an older Java.");
        }
    }
}
