package io.github.mrmaven.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.protocol.Launch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.objectweb.asm.ClassReader;

/** Puts together the command line of a forked JVM. */
record Launcher(ForkOptions options, Path home) {
    private static final String WORKER_PACKAGE = "io.github.mrmaven.worker.";
    private static final List<String> HDFS_HOOKS =
            List.of("hdfs.HdfsHooks", "engine.MetricsHooks", "engine.LoopbackHooks");
    private static final List<String> WORKER_HOOKS = List.of(
            "engine.LoopbackHooks",
            "engine.HdfsRedirect",
            "engine.ScenarioSettings",
            "engine.LocalEngine",
            "engine.LocalCacheHooks",
            "engine.SpeedHooks",
            "engine.MetricsHooks",
            "driver.DriverHooks",
            "task.TaskHooks",
            "task.RecordHooks",
            "task.OpenFiles");

    /** These would point an embedded engine at a real cluster's settings or credentials. */
    private static final List<String> CLUSTER_VARIABLES =
            List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR", "HADOOP_TOKEN_FILE_LOCATION", "HADOOP_PROXY_USER");

    ForkedJvm hdfs(List<Path> hadoop, Path data) throws IOException {
        ProcessBuilder process = command(hadoop, List.of("-Xmx1g"), HDFS_HOOKS, "hdfs.HdfsMain");
        process.command().add(data.toString());
        return new ForkedJvm("The embedded HDFS", process, home);
    }

    ForkedJvm worker(List<Path> hadoop, List<String> arguments, String secret) throws IOException {
        ProcessBuilder process = command(hadoop, arguments, WORKER_HOOKS, "WorkerMain");
        process.environment().put(Launch.SECRET_VARIABLE, secret);
        return new ForkedJvm("The worker JVM", process, home);
    }

    private ProcessBuilder command(List<Path> hadoop, List<String> arguments, List<String> hooks, String mainClass)
            throws IOException {
        FileUtils.deleteDirectory(home.toFile());
        List<String> command = new ArrayList<>(List.of(
                options.jvm().launcher().toString(),
                "-Dfile.encoding=UTF-8",
                "-XX:-UsePerfData",
                "-XX:-OmitStackTraceInFastThrow"));
        if (options.smallInput()) {
            command.add("-XX:TieredStopAtLevel=1");
        }
        if (arguments.stream().noneMatch(argument -> argument.matches("-XX:\\+Use\\w+GC"))) {
            command.add("-XX:+UseSerialGC");
        }
        command.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
        command.add("-D" + Launch.HOME_PROPERTY + "=" + home);
        command.addAll(arguments);
        command.add("-javaagent:" + writeAgentJar() + "=" + String.join(",", hooks));
        command.add(WORKER_PACKAGE + mainClass);
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(Files.createDirectories(home.resolve("cwd")).toFile());
        CLUSTER_VARIABLES.forEach(process.environment()::remove);
        process.environment().put("HADOOP_USER_NAME", options.user());
        process.environment()
                .put(
                        "CLASSPATH",
                        Stream.concat(hadoop.stream(), Stream.of(origin(Launch.class)))
                                .map(Path::toString)
                                .collect(joining(File.pathSeparator)));
        return process;
    }

    /** Only a jar's manifest can name an agent, and in its own reactor the plugin may be a folder. */
    private Path writeAgentJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", WORKER_PACKAGE + "agent.Agent");
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path jar = home.resolve("agent.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry(Launch.PATCHER_CLASSPATH));
            out.write((origin(Launch.class).toUri() + "\n"
                            + origin(ClassReader.class).toUri())
                    .getBytes(UTF_8));
        }
        return jar;
    }

    private static Path origin(Class<?> type) {
        return FileUtils.toFile(type.getProtectionDomain().getCodeSource().getLocation())
                .toPath();
    }
}
