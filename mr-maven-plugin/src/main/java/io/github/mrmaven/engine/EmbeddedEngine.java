package io.github.mrmaven.engine;

import io.github.mrmaven.fork.Forks;
import io.github.mrmaven.fork.JvmSetup;
import io.github.mrmaven.plan.Layout;
import io.github.mrmaven.protocol.EngineAddress;
import io.github.mrmaven.protocol.ForkKind;
import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** HDFS of our own, with the LocalJobRunner in the worker. */
public class EmbeddedEngine implements Engine {
    private static final String USER = user();
    /** These would point it at a real cluster's settings or credentials. */
    private static final List<String> CLUSTER_VARIABLES =
            List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR", "HADOOP_TOKEN_FILE_LOCATION", "HADOOP_PROXY_USER");

    /** Without a domain: Hadoop cuts that from the home's name, or takes its backslash for a glob's. */
    private static String user() {
        return Stream.of(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name"))
                .filter(Objects::nonNull)
                .map(name -> name.replaceAll("^.*\\\\|[@/].*", "").strip())
                // The local runner does not find its own files under a name that a URI escapes.
                .map(name -> name.replaceAll("[\\s%#]", "_"))
                .filter(name -> !name.isBlank() && !name.equals("?"))
                .findFirst()
                .orElse(Launch.UNNAMED_USER);
    }

    static JvmSetup setup(ForkKind kind, List<Path> classpath, List<String> arguments) {
        Map<String, String> environment = new HashMap<>(Map.of("HADOOP_USER_NAME", USER));
        CLUSTER_VARIABLES.forEach(name -> environment.put(name, ""));
        return new JvmSetup(kind, classpath, List.of(), arguments, environment);
    }

    @Override
    public String name() {
        return "embedded";
    }

    @Override
    public Layout layout() {
        return Layout.embedded(USER);
    }

    @Override
    public JvmSetup worker() {
        return setup(ForkKind.EMBEDDED_WORKER, List.of(), List.of());
    }

    @Override
    public String storageId(Forks forks) throws IOException, InterruptedException {
        return EmbeddedHdfs.of(forks.module()).storageId();
    }

    @Override
    public Place reach(Forks forks, String scenarioFolder, boolean forDrivers)
            throws IOException, InterruptedException {
        EmbeddedHdfs hdfs = EmbeddedHdfs.of(forks.module());
        if (hdfs.start(forks.options()).isReady() || forks.options().needsOwnDriverWorker()) {
            forks.startWorker(forDrivers);
        } else {
            try {
                forks.call(new Request.WarmUp(new EngineAddress("embedded", Map.of()), 1), progress -> {});
            } catch (UserError workerFailed) {
                // The next request meets the same fault, and reports it for its scenario.
            }
        }
        Map<String, String> values = Map.of("hdfsPort", Integer.toString(hdfs.port(forks.options())));
        return new Place(
                new EngineAddress("embedded", values),
                Location.EMBEDDED_ROOT + "scenarios/" + scenarioFolder,
                layout());
    }
}
