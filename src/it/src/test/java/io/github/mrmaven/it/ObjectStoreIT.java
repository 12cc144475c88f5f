package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cluster engine with S3A as the default file system, against S3Proxy on loopback. Jobs run locally. */
@Tag("matrix")
class ObjectStoreIT {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String endpoint;
    private Process store;

    @TempDir
    Path temp;

    @BeforeEach
    void startStore() throws Exception {
        // From version 3 on, its memory store has real folders, which S3 has not.
        String jar = Libraries.resolve(temp.resolve("store"), "org.gaul:s3proxy:2.6.0:jar-with-dependencies")
                .get(0);
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            endpoint = "http://127.0.0.1:" + free.getLocalPort();
        }
        Path settings = Files.writeString(
                temp.resolve("store.properties"),
                "s3proxy.endpoint=" + endpoint
                        + "\ns3proxy.authorization=none\ns3proxy.ignore-unknown-headers=true\njclouds.provider=transient\njclouds.identity=id\njclouds.credential=key\n");
        Path log = temp.resolve("store.log");
        store = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        jar,
                        "--properties",
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Project.await(
                "the store is up",
                Duration.ofMinutes(1),
                () -> !store.isAlive() || Files.readString(log).contains("Started"));
        assertThat(store.isAlive()).as(Files.readString(log)).isTrue();
        send("PUT", "", "");
    }

    @AfterEach
    void stopStore() {
        store.destroyForcibly();
    }

    private String send(String method, String key, String body) throws Exception {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create(endpoint + "/bucket" + key))
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    private List<String> files() throws Exception {
        return Pattern.compile("<Key>([^<]*[^</])</Key>")
                .matcher(send("GET", "", ""))
                .results()
                .map(key -> key.group(1))
                .toList();
    }

    @Test
    void everyGoalWorksWithoutAttributesOrAppendAndKeepsWhatIsNotOurs() throws Exception {
        Configuration site = new Configuration(false);
        // With a region and these credentials, the client asks no other host for anything.
        Map.of(
                        "fs.defaultFS",
                        "s3a://bucket",
                        "fs.s3a.endpoint",
                        endpoint,
                        "fs.s3a.endpoint.region",
                        "us-east-1",
                        "fs.s3a.path.style.access",
                        "true",
                        "fs.s3a.aws.credentials.provider",
                        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                        "fs.s3a.access.key",
                        "id",
                        "fs.s3a.secret.key",
                        "key",
                        "fs.s3a.buffer.dir",
                        temp.resolve("buffer").toString(),
                        "fs.s3a.input.stream.type",
                        "classic",
                        "fs.s3a.retry.limit",
                        "1")
                .forEach(site::set);
        Project project = TestCluster.use(Project.wordCount(temp.resolve("project")), site);
        project.write(".mvn/maven.config", "-Dmr.engine=cluster\n-Dmr.remoteRoot=/work/root\n");
        project.mvn("mr:stage").assertFailed("S3AFileSystem", "-Dmr.clusterClasspath");

        String jars = "-Dmr.clusterClasspath="
                + String.join(
                        File.pathSeparator,
                        Libraries.resolve(
                                temp.resolve("jars"),
                                "org.apache.hadoop:hadoop-aws:" + System.getProperty("it.hadoopVersion")));
        project.mvn("verify", jars).assertPassed("file system s3a://bucket", "1 file uploaded", "1 passed");
        project.mvn("mr:stage", jars).assertPassed("0 files uploaded, 1 unchanged");
        String staged = files().stream()
                .filter(key -> key.endsWith("/input/words.txt"))
                .findFirst()
                .orElseThrow();
        send("PUT", "/" + staged, "x y z\n");
        project.mvn("mr:stage", jars).assertPassed("1 file uploaded");

        project.fixPaths("/data/in", "/data/out");
        project.mvn("verify", jars, "-Dmr.allowFixedPaths").assertPassed("1 passed");
        send("PUT", "/data/in/words.txt", "theirs");
        send("PUT", "/work/root/theirs/notes.txt", "theirs");
        project.mvn("mr:run", jars, "-Dmr.allowFixedPaths").assertFailed("/data/in/words.txt exists on the cluster");
        project.mvn("mr:clean", jars, "-Dmr.allowFixedPaths").assertPassed("kept /work/root/theirs");
        assertThat(files())
                .containsExactlyInAnyOrder("data/in/words.txt", "work/root/theirs/notes.txt", "work/root/_mr-maven");
    }
}
