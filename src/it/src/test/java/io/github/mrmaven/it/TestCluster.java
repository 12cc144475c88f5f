package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** Starts {@link ClusterMain} on loopback. The builds under test know it by its site files alone. */
record TestCluster(Path folder, Process process) implements AutoCloseable {

    static TestCluster start(Path folder, boolean kerberos) throws Exception {
        List<String> classpath = List.of(System.getProperty("java.class.path").split(File.pathSeparator));
        // The cases' classes must reach the containers in a job's jar, not through the cluster.
        String containerClasspath = classpath.stream()
                .filter(entry -> entry.endsWith(".jar") && !entry.contains("mr-cases"))
                .collect(joining(","));
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.net.preferIPv4Stack=true",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder),
                "-javaagent:" + agentJar(folder, classpath)
                        + "=engine.LoopbackHooks,engine.SpeedHooks,yarn.YarnHooks,yarn.DaemonHooks",
                ClusterMain.class.getName(),
                folder.toString(),
                Boolean.toString(kerberos),
                containerClasspath);
        java.environment().put("CLASSPATH", String.join(File.pathSeparator, classpath));
        java.environment().put("JAVA_HOME", System.getProperty("java.home"));
        TestCluster cluster = new TestCluster(
                folder,
                java.directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(folder.resolve("cluster.log").toFile())
                        .start());
        cluster.awaitReady();
        return cluster;
    }

    /** The plugin's agent, here only to keep listeners on loopback that Hadoop would open to all. */
    private static Path agentJar(Path folder, List<String> classpath) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", "io.github.mrmaven.worker.agent.Agent");
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(folder.resolve("agent.jar")), manifest)) {
            out.putNextEntry(new JarEntry(io.github.mrmaven.protocol.Launch.PATCHER_CLASSPATH));
            out.write(classpath.stream()
                    .filter(entry -> entry.matches(".*/(mr-maven-plugin|asm)-\\d[^/]*"))
                    .map(entry -> Path.of(entry).toUri().toString())
                    .collect(joining("\n"))
                    .getBytes(UTF_8));
        }
        return folder.resolve("agent.jar");
    }

    private void awaitReady() throws Exception {
        Project.await(
                "the cluster is up",
                Duration.ofMinutes(3),
                () -> !process.isAlive() || Files.exists(folder.resolve("ready")));
        assertThat(Files.deleteIfExists(folder.resolve("ready")))
                .as(Files.readString(folder.resolve("cluster.log")))
                .isTrue();
    }

    /** Makes the project use this cluster, as a user would: with the environment variable and one property. */
    Project use(Project project) throws IOException {
        project.environment().put("HADOOP_CONF_DIR", folder.resolve("conf").toString());
        project.write(".mvn/maven.config", "-Dmr.engine=cluster\n");
        return project;
    }

    Configuration configuration() {
        Configuration conf = new Configuration();
        conf.addResource(new org.apache.hadoop.fs.Path(
                folder.resolve("conf/core-site.xml").toUri()));
        return conf;
    }

    DistributedFileSystem fs() throws IOException {
        return (DistributedFileSystem) FileSystem.get(configuration());
    }

    void stopDataNode() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    void restartDataNode() throws Exception {
        stopDataNode();
        awaitReady();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
