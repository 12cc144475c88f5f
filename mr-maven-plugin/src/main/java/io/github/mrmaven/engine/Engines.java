package io.github.mrmaven.engine;

import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.Words;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Makes the engine that the parameters choose and describe. */
public record Engines(Parameters parameters, Problems problems, String artifactId) {
    /** The {@code mr.X} parameters, by their X. */
    public interface Parameters {
        @Nullable
        String text(String name);

        Path path(String name, String value);
    }

    public Engine chosen() {
        Map<String, Supplier<Engine>> engines = Map.of(
                "embedded", EmbeddedEngine::new, "embedded-yarn", EmbeddedYarnEngine::new, "cluster", this::cluster);
        String name = Objects.toString(parameters.text("engine"), "embedded");
        if (!engines.containsKey(name)) {
            problems.add("mr.engine", "there is no engine '" + name + "'. " + Problems.choose(name, engines.keySet()));
        }
        if (Platform.WINDOWS && name.equals("embedded-yarn")) {
            problems.add(
                    "mr.engine",
                    "embedded-yarn does not run on Windows, where YARN starts its containers through winutils.exe. Use embedded with mr:shake, or a cluster, or build inside WSL.");
        }
        Engine engine = engines.getOrDefault(name, EmbeddedEngine::new).get();
        String output = parameters.text("output");
        if (output != null
                && (!engine.isShared() || parameters.text("input") == null || !Planner.isHadoopUri(output))) {
            problems.add(
                    "mr.output",
                    Words.pasteable(
                            "it is a Hadoop URI, such as hdfs:///user/me/out, for a run with -Dmr.engine=cluster and -Dmr.input."));
        }
        return engine;
    }

    private Engine cluster() {
        String configured = Objects.toString(
                parameters.text("hadoopConfDir"), Objects.toString(System.getenv("HADOOP_CONF_DIR"), ""));
        Path confDir = parameters.path("hadoopConfDir", configured);
        if (configured.isEmpty() || !Files.isRegularFile(confDir.resolve("core-site.xml"))) {
            problems.add(
                    "mr.hadoopConfDir",
                    (configured.isEmpty() ? "neither it nor HADOOP_CONF_DIR is set" : confDir + " has no core-site.xml")
                            + ", and without site files Hadoop would quietly run locally. Name a folder with the cluster's *-site.xml.");
        }
        String principal = Objects.toString(parameters.text("principal"), "");
        String keytab = Optional.ofNullable(parameters.text("keytab"))
                .map(file -> parameters.path("keytab", file).toString())
                .orElse("");
        if (principal.isEmpty() != keytab.isEmpty()) {
            problems.add(
                    "mr.principal", "it goes together with mr.keytab. Give both, or neither to use the ticket cache.");
        } else if (!keytab.isEmpty() && !Files.isReadable(Path.of(keytab))) {
            problems.add("mr.keytab", "it names no readable file. Give the path of the principal's keytab.");
        }
        return new ClusterEngine(
                confDir,
                siteJars(),
                Objects.toString(parameters.text("remoteRoot"), "mr-maven/" + artifactId),
                principal,
                keytab);
    }

    /** As for java itself, an entry that ends with a star is a folder's jars, and one that does not exist is none. */
    private List<Path> siteJars() {
        String classpath = Objects.toString(parameters.text("clusterClasspath"), "");
        List<Path> entries = Stream.of(classpath.split(File.pathSeparator))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> entry.endsWith("*")
                        ? Uncheck.apply(
                                        FileTree::children,
                                        parameters.path("clusterClasspath", entry.substring(0, entry.length() - 1)))
                                .stream()
                                .filter(file -> FileTree.name(file).matches("(?is).*\\.jar"))
                        : Stream.of(parameters.path("clusterClasspath", entry)))
                .filter(Files::exists)
                .distinct()
                .toList();
        if (entries.isEmpty() && !classpath.isEmpty()) {
            problems.add(
                    "mr.clusterClasspath",
                    "nothing that it names exists. Give jars, or folders with /* for their jars, separated by '"
                            + File.pathSeparator + "'.");
        }
        return entries;
    }
}
