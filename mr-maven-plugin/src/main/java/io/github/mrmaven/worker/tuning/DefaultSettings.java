package io.github.mrmaven.worker.tuning;

import static io.github.mrmaven.worker.agent.Patch.At.SHORTCUT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.agent.PrivateField;
import io.github.mrmaven.worker.engine.ScenarioSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * Most of a small job's time goes into parsing Hadoop's thousand default settings, and into writing them to the job's
 * file and parsing that. Here they are parsed once, and left out of a file that only this JVM reads.
 */
public final class DefaultSettings {
    private static final Set<String> BUNDLED =
            Set.of("core-default.xml", "hdfs-default.xml", "mapred-default.xml", "yarn-default.xml");
    private static final Set<String> ABSENT_SITE_FILES = Stream.of(
                    "core", "hadoop", "hdfs", "hdfs-rbf", "mapred", "yarn")
            .map(name -> name + "-site.xml")
            .filter(name -> ClassLoader.getSystemClassLoader().getResource(name) == null)
            .collect(Collectors.toUnmodifiableSet());

    private static final Pattern MARKUP = Pattern.compile("[<>&\\x00-\\x1f]");

    private static final Map<String, Parsed> PARSED = new ConcurrentHashMap<>();
    private static final Set<String> JOB_FILE_WRITERS =
            Set.of("org.apache.hadoop.mapreduce.JobSubmitter", "org.apache.hadoop.mapred.LocalJobRunner$Job");

    /** One that Hadoop's own code has to parse. */
    private static final class Unaided extends Configuration {
        Unaided() {
            super(false);
        }
    }

    private record Parsed(Map<Object, Object> values, Map<String, String[]> sources, Set<String> finals) {}

    private DefaultSettings() {}

    @Patch(on = "conf.Configuration.loadResource", at = SHORTCUT, reason = "Parses Hadoop's defaults once.")
    public static boolean loadBundled(Configuration conf, Properties properties, Object resource) {
        if (conf instanceof Unaided || !BUNDLED.contains(resource.toString()) || !isFromClasspath(resource)) {
            return false;
        }
        Parsed parsed = PARSED.get(resource.toString());
        if (parsed == null) {
            parsed = parse(resource.toString());
            PARSED.put(resource.toString(), parsed);
        }
        // A site file's final setting must survive the defaults that come after it, which Hadoop's own code sees to.
        if (finals(conf).stream().anyMatch(parsed.values()::containsKey)) {
            return false;
        }
        properties.putAll(parsed.values());
        ScenarioSettings.sources(conf).putAll(parsed.sources());
        finals(conf).addAll(parsed.finals());
        return true;
    }

    /** Every Configuration would search Hadoop's hundred jars for each of them. */
    @Patch(
            on = "conf.Configuration.loadResource",
            at = SHORTCUT,
            reason = "Looks for site files in Hadoop's jars once.")
    public static boolean skipAbsent(Configuration conf, Properties unusedProperties, Object resource) {
        String name = resource.toString();
        if (!ABSENT_SITE_FILES.contains(name) || !isFromClasspath(resource)) {
            return false;
        }
        ClassLoader loader = conf.getClassLoader();
        while (loader instanceof URLClassLoader projects && projects.findResource(name) == null) {
            loader = loader.getParent();
        }
        return ClassLoader.getSystemClassLoader().equals(loader);
    }

    /** A stream or a path may have such a name too. */
    private static boolean isFromClasspath(Object resource) {
        return PrivateField.RESOURCE_SOURCE.getOrNull(resource) instanceof String;
    }

    private static Parsed parse(String resource) {
        Configuration alone = new Unaided();
        alone.addResource(resource);
        alone.size();
        return new Parsed(
                Map.copyOf(PrivateField.SETTING_VALUES.get(alone, Properties.class)),
                Map.copyOf(ScenarioSettings.sources(alone)),
                Set.copyOf(finals(alone)));
    }

    @SuppressWarnings("unchecked")
    private static Set<String> finals(Configuration conf) {
        return PrivateField.FINAL_SETTINGS.get(conf, Set.class);
    }

    @Patch(on = "conf.Configuration.writeXml", at = SHORTCUT, reason = "Leaves the defaults out of a local job's file.")
    public static boolean writeJobFile(Configuration conf, OutputStream out) throws IOException {
        // Below this hook and the hooked method.
        String caller = StackWalker.getInstance()
                .walk(frames -> frames.skip(2)
                        .findFirst()
                        .map(StackWalker.StackFrame::getClassName)
                        .orElse(""));
        if (!JOB_FILE_WRITERS.contains(caller)
                || !MRConfig.LOCAL_FRAMEWORK_NAME.equals(conf.get(MRConfig.FRAMEWORK_NAME))) {
            return false;
        }
        Map<String, String[]> sources = ScenarioSettings.sources(conf);
        Set<String> finals = finals(conf);
        StringBuilder xml = new StringBuilder("<configuration>\n");
        for (Map.Entry<String, String> setting : conf) {
            String[] source = sources.get(setting.getKey());
            Parsed defaults = source == null ? null : PARSED.get(source[source.length - 1]);
            if (defaults == null || !setting.getValue().equals(defaults.values().get(setting.getKey()))) {
                xml.append("<property><name>")
                        .append(escape(setting.getKey()))
                        .append("</name><value>")
                        .append(escape(setting.getValue()))
                        .append("</value><final>")
                        .append(finals.contains(setting.getKey()))
                        .append("</final></property>\n");
            }
        }
        out.write(xml.append("</configuration>\n").toString().getBytes(UTF_8));
        return true;
    }

    /** As Hadoop's own writer does, so a value that it can't read back on a cluster fails here too. */
    private static String escape(String text) {
        return MARKUP.matcher(text)
                .replaceAll(match -> "&#" + (int) match.group().charAt(0) + ";");
    }
}
