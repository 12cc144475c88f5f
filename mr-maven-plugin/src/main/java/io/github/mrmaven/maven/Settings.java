package io.github.mrmaven.maven;

import io.github.mrmaven.engine.Engine;
import io.github.mrmaven.engine.Engines;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.jspecify.annotations.Nullable;

/** Reads the {@code mr.X} parameters. Maven lets a POM's element beat {@code -Dmr.X}; here the command line wins. */
public final class Settings implements Engines.Parameters {
    private static final long DEFAULT_TIMEOUT_SECONDS = 600;
    private static final String DEFAULT_DEBUG =
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=localhost:5005";

    public static final String SKIPPED = "Scenarios are skipped.";

    private static final Pattern LATE_PROPERTY = Pattern.compile("@\\{([^}]+)}");

    /** These steer one run, or are the JVM's arguments, which may be secrets. */
    private static final Set<String> NOT_FOR_A_RERUN =
            Set.of("mr.deferFailure", "mr.debug", "mr.verbose", "mr.variant", "mr.argLine", "argLine");

    private final PluginXml xml;

    private final Problems problems;

    public Settings(PluginXml xml, Problems problems) {
        this.xml = xml;
        this.problems = problems;
    }

    @Override
    public @Nullable String text(String name) {
        String value = xml.session().getUserProperties().getProperty("mr." + name, xml.element(name));
        return value == null || value.isBlank() ? null : value;
    }

    public boolean flag(String name) {
        String value = Objects.toString(text(name), "false");
        if (!value.matches("(?i)true|false")) {
            problems.add("mr." + name, "it can't be '" + value + "'. Use true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    /** One of Maven's own switches, such as {@code skipTests}. */
    public boolean mavenFlag(String name) {
        return Boolean.parseBoolean(xml.property(name));
    }

    /** A path typed on the command line starts where Maven was started; one in the POM, at the module. */
    @Override
    public Path path(String name, String value) {
        boolean typed = xml.session().getUserProperties().containsKey("mr." + name);
        Path base = typed ? Path.of("").toAbsolutePath() : PomPlace.folderOf(xml.project());
        // A shell leaves the tilde of -Dmr.input=~/data alone.
        return base.resolve(value.startsWith("~/") ? System.getProperty("user.home") + value.substring(1) : value)
                .normalize();
    }

    public @Nullable String adhocInput() {
        String input = text("input");
        return input == null || Planner.isHadoopUri(input)
                ? input
                : path("input", input).toString();
    }

    public long timeoutSeconds(Engine engine) {
        String value = text("timeout");
        if (value != null && !value.matches("\\d{1,9}")) {
            problems.add("mr.timeout", "it can't be '" + value + "'. Give whole seconds, or 0 for no limit.");
            return 0;
        }
        return !debugArguments().isEmpty()
                ? 0
                : value != null ? Long.parseLong(value) : engine.isShared() ? 0 : DEFAULT_TIMEOUT_SECONDS;
    }

    public int forkCount() {
        String value = Objects.toString(text("forkCount"), "1");
        if (!value.matches("[1-9]\\d{0,2}|\\d{1,2}(?:\\.\\d+)?C")) {
            problems.add(
                    "mr.forkCount",
                    "it can't be '" + value + "'. Give a number from 1, or a multiple of the cores such as 0.5C.");
            return 1;
        }
        double count = value.endsWith("C")
                ? Double.parseDouble(value.replace("C", ""))
                        * Runtime.getRuntime().availableProcessors()
                : Integer.parseInt(value);
        return debugArguments().isEmpty() ? Math.max(1, (int) count) : 1;
    }

    public List<String> debugArguments() {
        String value = Objects.toString(text("debug"), "false");
        return value.equals("false") ? List.of() : split("mr.debug", value.equals("true") ? DEFAULT_DEBUG : value);
    }

    public List<String> jvmArguments() {
        return jvmArguments(text("argLine"), Objects.toString(xml.property("argLine"), ""));
    }

    List<String> pomsJvmArguments() {
        String line = withUntyped("argLine", withUntyped("mr.argLine", xml.unevaluated("argLine")));
        return jvmArguments(line.isBlank() ? null : line, untyped("argLine"));
    }

    private String withUntyped(String property, String line) {
        String typed = xml.session().getUserProperties().getProperty(property, "");
        // Maven has put the typed text where the POM says ${property}.
        String written = !typed.isBlank() && xml.written(xml.project()).ourSettingsMention(property)
                ? line.replace(typed, "${" + property + "}")
                : line;
        return written.replaceAll(
                "[$@]" + Pattern.quote("{" + property + "}"), Matcher.quoteReplacement(untyped(property)));
    }

    private String untyped(String property) {
        return Objects.toString(
                typedProperties().contains(property)
                        ? xml.project().getProperties().getProperty(property)
                        : xml.property(property),
                "");
    }

    private List<String> jvmArguments(@Nullable String own, String surefires) {
        String line = Objects.toString(own, surefires);
        String forUnitTests =
                withLateProperties(surefires).replaceAll("[\"']", "").replaceAll("\\s", " ") + " ";
        return split("mr.argLine", withLateProperties(line)).stream()
                .filter(argument -> !(isOfNoUseToWorkers(argument) && forUnitTests.contains(argument + " ")))
                .toList();
    }

    /** Nobody would empty the unit tests' folder between scenarios, and a goal run alone lacks what plugins set. */
    private static boolean isOfNoUseToWorkers(String option) {
        return option.startsWith("-D") ? option.startsWith("-Djava.io.tmpdir=") : option.contains("${");
    }

    /** As in Surefire, {@code @{name}} is a property's value at this point of the build, after JaCoCo has set it. */
    private String withLateProperties(String line) {
        return xml.filled(LATE_PROPERTY
                .matcher(line)
                .replaceAll(match -> Matcher.quoteReplacement(Objects.toString(xml.property(match.group(1)), ""))));
    }

    public Set<String> typedProperties() {
        return xml.session().getUserProperties().stringPropertyNames();
    }

    boolean isArgLineTyped() {
        return typedProperties().contains("mr.argLine") || typedProperties().contains("argLine");
    }

    private List<String> split(String name, String line) {
        try {
            return List.of(CommandLineUtils.translateCommandline(line.replaceAll("[\\r\\n\\t]", " ")));
        } catch (Exception e) {
            problems.add(name, "its quotes don't pair up. Close each one.");
            return List.of();
        }
    }

    /** The typed options that a printed command needs too. Resources are {@code filtered} with those properties. */
    List<String> rerunArguments(Set<String> filtered) throws IOException {
        Properties typed = xml.session().getUserProperties();
        boolean others = typed.stringPropertyNames().stream().anyMatch(name -> !name.startsWith("mr."));
        String scenarios = others ? Planner.settingsText(PomPlace.folderOf(xml.project())) : "";
        // Any value of the user's own properties may be a secret, as a URI's password is, and reports get published.
        Stream<String> properties = typed.stringPropertyNames().stream()
                .filter(name -> !NOT_FOR_A_RERUN.contains(name))
                .filter(name -> name.startsWith("mr.")
                        || filtered.contains(name)
                        || scenarios.contains("{" + name + "}")
                        || new WrittenPom(xml.project(), "").uses(name))
                .sorted()
                .map(name -> "-D" + name + "="
                        + (name.startsWith("mr.")
                                ? typed.getProperty(name).replaceFirst("://[^/@]*:[^@]*@", "://***@")
                                : "***"));
        List<String> profiles = xml.session().getRequest().getActiveProfiles().stream()
                .filter(profile ->
                        !xml.session().getSettings().getActiveProfiles().contains(profile))
                .toList();
        return Stream.concat(
                        profiles.isEmpty() ? Stream.empty() : Stream.of("-P" + String.join(",", profiles)), properties)
                .map(Words::shellQuote)
                .toList();
    }

    /** Maven looks for the short prefix only in the POM that it was started on. */
    public String goalPrefix() {
        MavenProject top = xml.session().getTopLevelProject();
        String key = xml.execution().getPlugin().getKey();
        boolean known = top.equals(xml.project())
                || top.getPlugin(key) != null
                || (top.getPluginManagement() != null
                        && top.getPluginManagement().getPluginsAsMap().containsKey(key));
        return known ? "mr:" : key + ":" + xml.execution().getVersion() + ":";
    }
}
