package io.github.mrmaven.worker.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Launch;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Installs the hooks of the classes that its argument lists. */
public final class Agent {
    private Agent() {}

    public static void premain(String hookClasses, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        List<URL> classpath = new ArrayList<>();
        try (InputStream list = requireNonNull(ClassLoader.getSystemResourceAsStream(Launch.PATCHER_CLASSPATH))) {
            for (String uri : new String(list.readAllBytes(), UTF_8).lines().toList()) {
                classpath.add(URI.create(uri).toURL());
            }
        }
        // A loader of its own keeps our ASM away from the project's and Hadoop's.
        try (URLClassLoader isolated =
                new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class.forName(Agent.class.getPackageName() + ".Patcher", true, isolated)
                    .getMethod("install", String.class, Instrumentation.class)
                    .invoke(null, hookClasses, instrumentation);
        }
    }
}
