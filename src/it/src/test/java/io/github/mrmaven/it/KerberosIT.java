package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cluster engine against a secured HDFS. Without Hadoop's native library, only a map-only job runs there. */
class KerberosIT {

    @AutoClose
    private static TestCluster cluster;

    private Project project;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws Exception {
        cluster = TestCluster.start(folder, ClusterMain.Kind.KERBEROS);
    }

    @BeforeEach
    void makeProject(@TempDir Path temp) throws IOException {
        project = cluster.use(Project.wordCount(temp));
        project.environment()
                .put("KRB5_CONFIG", cluster.folder().resolve("krb5.conf").toString());
        project.environment().put("KRB5CCNAME", "FILE:" + temp.resolve("no-ticket"));
        project.write(
                "src/test/mr/wordcount/small/scenario.properties",
                "conf.mapreduce.job.reduces=0\nconf.my.password=hunter2\n");
        project.write("src/test/mr/wordcount/small/expected/part.txt", "b\t1\na\t1\nb\t1\n");
    }

    @Test
    void aKeytabLogsInAndNoTicketIsExplained() throws Exception {
        String keytab = "-Dmr.keytab=" + cluster.folder().resolve("all.keytab");

        project.mvn("mr:stage").assertFailed("there is no ticket, or it has expired", "kinit");
        project.mvn("mr:stage", "-Dmr.principal=mallory", keytab).assertFailed("The Kerberos login of mallory failed");
        project.mvn("verify", "-Dmr.principal=alice", keytab)
                .assertPassed("working in /user/alice/mr-maven/wordcount", "1 passed");

        for (String written : List.of(
                "build.log",
                "target/mr/wordcount/small/job.log",
                "target/mr/wordcount/small/ran.json",
                "target/mr-reports/index.html")) {
            assertThat(project.read(written)).doesNotContain("hunter2");
        }
    }

    private void useCache(String name) {
        project.environment().put("KRB5CCNAME", "FILE:" + cluster.folder().resolve(name));
    }

    @Tag("matrix")
    @Test
    void aTicketCacheLogsInUnlessItIsExpiredOrUnreadable() throws Exception {
        useCache("expired-ticket");
        project.mvn("mr:stage").assertFailed("or it has expired", "kinit");
        for (String cache : List.of("KCM:0", "KEYRING:persistent:0")) {
            project.environment().put("KRB5CCNAME", cache);
            project.mvn("mr:stage")
                    .assertFailed("Java can't read the ticket cache " + cache, "Set KRB5CCNAME to FILE:");
        }
        useCache("ticket");
        project.mvn("verify", "mr:clean").assertPassed("working in /user/alice/", "1 passed");
    }

    @Tag("matrix")
    @Test
    void theTicketAndTheRealmMayBeNamedByRelativePaths() throws Exception {
        for (String name : List.of("ticket", "krb5.conf")) {
            Files.copy(cluster.folder().resolve(name), project.folder().resolve(name));
        }
        project.environment().putAll(Map.of("KRB5CCNAME", "FILE:./ticket", "KRB5_CONFIG", "krb5.conf"));

        project.mvn("mr:stage").assertPassed("working in /user/alice/");
    }

    @Tag("matrix")
    @Test
    void aDriversLoginEndsWithIt() throws Exception {
        useCache("ticket");
        project.with("Quirks")
                .with("Residue")
                .addJob(
                        "service",
                        "Residue$ServiceLogin",
                        "<properties><mapreduce.job.reduces>0</mapreduce.job.reduces><service.principal>alice</service.principal><service.keytab>"
                                + cluster.folder().resolve("all.keytab") + "</service.keytab></properties>",
                        "first",
                        "second");
        for (String scenario : List.of("first", "second")) {
            project.write("src/test/mr/service/" + scenario + "/expected/part.txt", "b\t1\na\t1\nb\t1\n");
        }

        project.mvn("verify", "-Dmr.only=service").assertPassed("2 passed");
    }

    @Tag("matrix")
    @Test
    void aProxyUserWorksInItsOwnHome() throws Exception {
        project.environment().put("HADOOP_PROXY_USER", "bob");
        project.mvn(
                        "mr:stage",
                        "-Dmr.principal=alice",
                        "-Dmr.keytab=" + cluster.folder().resolve("all.keytab"))
                .assertPassed("working in /user/bob/");
        useCache("ticket");
        project.mvn("verify").assertPassed("working in /user/bob/", "1 passed");
        project.environment().put("HADOOP_PROXY_USER", "eve");
        project.mvn("mr:stage").assertFailed("not allowed to impersonate eve", "hadoop.proxyuser");
    }

    @Tag("matrix")
    @Test
    void aTokenAloneIsALogin() throws Exception {
        Files.copy(cluster.folder().resolve("token"), project.folder().resolve("token"));
        project.environment().put("HADOOP_TOKEN_FILE_LOCATION", "token");
        project.mvn("verify", "-Dmr.remoteRoot=/tokens/root").assertPassed("1 passed");
    }
}
