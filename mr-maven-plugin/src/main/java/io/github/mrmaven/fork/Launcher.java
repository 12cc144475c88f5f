package io.github.mrmaven.fork;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.Connection;
import io.github.mrmaven.protocol.ForkKind;
import io.github.mrmaven.protocol.HookSet;
import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.text.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts together the command line of a forked JVM, and starts it.
 *
 * @param kept given if the JVM is to outlive the build, and may be running already
 */
public record Launcher(
        ForkOptions options, Path home, @Nullable KeptJvms kept) {
    private static final String TMPDIR = "-Djava.io.tmpdir=";
    private static final String WORKER_PACKAGE = "io.github.mrmaven.worker.";

    /** A daemon runs none of the user's code, and verifying Hadoop's is a fifth of its start. */
    private static final List<String> DAEMON_ARGUMENTS =
            List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    /** Every JVM takes options from these. They are meant for the user's code, and may clash with a daemon's own. */
    static final List<String> OPTION_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** These differ from one Maven command to the next, and would cost each build its resident worker. So do cmd's, which start with =. */
    private static final List<String> SHELL_VARIABLES = List.of("_", "OLDPWD", "SHLVL", "MAVEN_CMD_LINE_ARGS");

    /** A collector, or a file of options that may name one. */
    private static final Pattern COLLECTOR =
            Pattern.compile("-XX:\\+(?:Use\\w+GC|AggressiveHeap)|-XX:(?:Flags|VMOptionsFile)=|(?:^|\\s)@");

    /** The main class is named below the worker's package. */
    public ForkedJvm daemon(String name, JvmSetup setup, String mainClass, String argument) throws IOException {
        ProcessBuilder process = command(setup, DAEMON_ARGUMENTS, mainClass);
        process.command().add(argument);
        OPTION_VARIABLES.forEach(process.environment()::remove);
        return launch(name, process, setup.kind(), classpath(setup, List.of()), setup.environment());
    }

    ForkedJvm worker(List<Path> hadoop, List<String> usersArguments, String secret) throws IOException {
        List<String> arguments = new ArrayList<>(usersArguments);
        if (Stream.concat(
                        arguments.stream(),
                        OPTION_VARIABLES.stream().flatMap(name -> Stream.ofNullable(System.getenv(name))))
                .noneMatch(COLLECTOR.asPredicate())) {
            arguments.add(0, "-XX:+UseSerialGC");
        }
        ProcessBuilder process = command(options.worker(), arguments, "WorkerMain");
        process.environment().put(Launch.SECRET_VARIABLE, Connection.proofOf(secret));
        return launch(
                "The worker JVM",
                process,
                options.worker().kind(),
                classpath(options.worker(), hadoop),
                process.environment());
    }

    /** The {@code environment} is what the JVM passes on to the user's code. */
    private ForkedJvm launch(
            String name, ProcessBuilder process, ForkKind kind, List<Path> classpath, Map<String, String> environment)
            throws IOException {
        Path builtFrom = home.resolve("built-from");
        String fingerprint = kept == null ? "" : fingerprint(process, classpath, environment);
        Optional<ForkedJvm> running = kept == null ? Optional.empty() : ForkedJvm.find(name, home);
        // This build holds the module's lock, so a busy worker's build was lost.
        if (running.isPresent()
                && !Files.exists(home.resolve(Launch.BUSY_FILE))
                && Files.exists(builtFrom)
                && Files.readString(builtFrom).equals(fingerprint)) {
            return running.get();
        }
        running.ifPresent(ForkedJvm::kill);
        prepareHome();
        List<Path> hadoop = classpath.subList(0, classpath.size() - 1);
        Optional<ClassArchive> archive =
                options.tuning() && kind != ForkKind.YARN ? ClassArchive.of(options.jvm(), hadoop) : Optional.empty();
        ClasspathJar.write(
                classpathJar(), classpath.subList(archive.isPresent() ? hadoop.size() : 0, classpath.size()));
        if (archive.isPresent()) {
            process.command().addAll(1, archive.get().arguments());
            process.environment()
                    .put("CLASSPATH", ClassArchive.classpath(hadoop) + File.pathSeparator + classpathJar());
        }
        Files.writeString(builtFrom, fingerprint);
        return ForkedJvm.start(name, process, home);
    }

    /** Changes with the JVM, its options and environment, Hadoop, and the plugin itself. */
    private String fingerprint(ProcessBuilder process, List<Path> classpath, Map<String, String> environment)
            throws IOException {
        Digest digest = new Digest();
        process.command().forEach(digest::add);
        ForkOptions.stamps(process.command()).forEach(digest::add);
        new TreeMap<>(environment).forEach((name, value) -> digest.add(name).add(value));
        Stream.concat(options.jvm().files(), classpath.stream())
                .forEach(entry -> digest.add(entry.toString())
                        .add(Long.toString(entry.toFile().lastModified())));
        return digest.hex();
    }

    private void prepareHome() throws IOException {
        FileTree.delete(home);
        Files.createDirectories(home.resolve(Launch.TEMP_FOLDER));
        Files.createDirectories(home.resolve(Launch.WORKING_FOLDER));
        AgentJar.write(agentJar());
    }

    static String homeArgument(Path home) {
        return "-D" + Launch.HOME_PROPERTY + "=" + home;
    }

    private ProcessBuilder command(JvmSetup setup, List<String> arguments, String mainClass) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                options.jvm().launcher().toString(),
                "-Dfile.encoding=UTF-8",
                // As on a cluster, so that an output has the same bytes on every system.
                "-Dline.separator=\n",
                "-XX:-UsePerfData",
                "-XX:-OmitStackTraceInFastThrow"));
        command.addAll(latinDigits());
        if (kept != null) {
            command.add("-D" + Launch.LEASE_PROPERTY + "=" + kept.lease());
        }
        if (kept == null ? options.smallInput() : kept.hasMetOnlySmallInput(options)) {
            command.add("-XX:TieredStopAtLevel=1");
        }

        String tmpdir = TMPDIR + home.resolve(Launch.TEMP_FOLDER);
        command.add(tmpdir);
        command.addAll(setup.arguments());
        arguments.forEach(argument -> command.add(asArgument(argument)));
        // After the user's options, which are often Surefire's too: what these two name gets emptied.
        command.add(homeArgument(home));
        command.add("-Duser.dir=" + home.resolve(Launch.WORKING_FOLDER));
        command.add(agentOption(setup.kind().name()));
        command.add(WORKER_PACKAGE + mainClass);
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(home.resolve(Launch.WORKING_FOLDER).toFile());
        process.environment().put("CLASSPATH", classpathJar().toString());
        process.environment().putAll(setup.environment());
        setup.environment().keySet().forEach(name -> process.environment().remove(name, ""));
        process.environment().keySet().removeIf(name -> SHELL_VARIABLES.contains(name) || name.startsWith("="));
        // Unlike the other variables, this one wins over the command line.
        process.environment()
                .computeIfPresent(
                        "_JAVA_OPTIONS",
                        (name, value) -> value.contains(TMPDIR) ? value + " \"" + tmpdir + "\"" : value);
        if (FileNames.ASCII_ONLY) {
            // Hadoop reaches local files through java.io, which can name only what the locale can. LC_CTYPE would
            // not do: if LANG names a locale that is not installed, the C library takes none of the variables.
            process.environment().put("LC_ALL", "C.UTF-8");
        }
        return process;
    }

    /** Hadoop numbers its files and tasks in the locale's digits, which on a cluster are Latin. */
    public static List<String> latinDigits() {
        return DecimalFormatSymbols.getInstance(Locale.getDefault(Locale.Category.FORMAT))
                                .getZeroDigit()
                        == '0'
                ? List.of()
                : List.of("-Duser.extensions=u-nu-latn");
    }

    /** Windows has one command line and no list of arguments, and the JDK leaves the quotes within one unescaped. */
    private static String asArgument(String text) {
        return Platform.WINDOWS ? text.replaceAll("(\\\\*)\"", "$1$1\\\\\"") : text;
    }

    private static List<Path> classpath(JvmSetup setup, List<Path> hadoop) {
        return Stream.of(setup.classpath(), hadoop, setup.siteJars(), List.of(AgentJar.origin(Launch.class)))
                .flatMap(List::stream)
                .toList();
    }

    private Path classpathJar() {
        return home.resolve("classpath.jar");
    }

    public String agentOption(String kind) {
        return "-javaagent:" + agentJar() + "=" + kind + (options.tuning() ? "" : HookSet.UNTUNED);
    }

    private Path agentJar() {
        return home.resolve("agent.jar");
    }
}
