package io.github.mrmaven.maven;

import io.github.mrmaven.fork.EngineChoice;
import io.github.mrmaven.plan.Layout;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.plan.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads the parameters that choose and describe the engine. */
record EngineSettings(Settings settings, Problems problems, String artifactId) {
    private static final List<String> NAMES = List.of("embedded", "embedded-yarn", "cluster");

    EngineChoice choice() {
        String name = Objects.toString(settings.text("engine"), "embedded");
        if (!NAMES.contains(name)) {
            problems.add("mr.engine", "there is no engine '" + name + "'. " + Problems.choose(name, NAMES));
        }
        String output = settings.text("output");
        if (output != null
                && (!name.equals("cluster") || settings.text("input") == null || !Planner.isHadoopUri(output))) {
            problems.add(
                    "mr.output",
                    "it is a Hadoop URI, such as hdfs:///user/me/out, for a run with -Dmr.engine=cluster and -Dmr.input.");
        }
        return name.equals("cluster") ? cluster() : new EngineChoice.Embedded(name.equals("embedded-yarn"));
    }

    private EngineChoice cluster() {
        String configured = Objects.toString(
                settings.text("hadoopConfDir"), Objects.toString(System.getenv("HADOOP_CONF_DIR"), ""));
        Path confDir = settings.path("hadoopConfDir", configured);
        if (configured.isEmpty() || !Files.isRegularFile(confDir.resolve("core-site.xml"))) {
            problems.add(
                    "mr.hadoopConfDir",
                    (configured.isEmpty() ? "neither it nor HADOOP_CONF_DIR is set" : confDir + " has no core-site.xml")
                            + ", and without site files Hadoop would quietly run locally. Name a folder with the cluster's *-site.xml.");
        }
        String principal = settings.text("principal");
        String keytab = Optional.ofNullable(settings.text("keytab"))
                .map(file -> settings.path("keytab", file).toString())
                .orElse(null);
        if ((principal == null) != (keytab == null)) {
            problems.add(
                    "mr.principal", "it goes together with mr.keytab. Give both, or neither to use the ticket cache.");
        } else if (keytab != null && !Files.isReadable(Path.of(keytab))) {
            problems.add("mr.keytab", "it names no readable file. Give the path of the principal's keytab.");
        }
        return new EngineChoice.Cluster(
                confDir, Objects.toString(settings.text("remoteRoot"), "mr-maven/" + artifactId), principal, keytab);
    }

    /** True if a scenario uses fixed paths on a cluster, where only one at a time can. */
    boolean checkFixedPaths(EngineChoice engine, List<Scenario> scenarios) {
        boolean allowed = settings.flag("allowFixedPaths");
        boolean used = false;
        for (Scenario scenario : engine instanceof EngineChoice.Cluster ? scenarios : List.<Scenario>of()) {
            Optional<String> fixed =
                    scenario.paths().filter(Layout.CLUSTER::isFixed).findFirst();
            used |= fixed.isPresent();
            if (fixed.isPresent() && !allowed) {
                problems.add(
                        "job " + scenario.job(),
                        "it uses the fixed path " + fixed.get()
                                + ", outside mr.remoteRoot. Allow that with -Dmr.allowFixedPaths.");
            }
        }
        return used;
    }
}
