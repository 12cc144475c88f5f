package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.mrmaven.files.FileTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sound job passes under the accounts and environments that containers and companies give a build. */
class AccountsIT {
    @TempDir
    Path temp;

    private Project withRelativePaths() throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        project.fixPaths("data/in", "data/out");
        return project;
    }

    /** As {@code docker run --user} has it. The files stay within reach, for only the number changes. */
    private Project withoutName(Project project) throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"));
        project.launchWith(
                temp,
                "unshare --user --map-user=54321 --map-group=54321 \"$MVN\" -Duser.home='"
                        + System.getProperty("user.home") + "' \"$@\"");
        return project;
    }

    @Test
    void anAccountMayHaveNoName() throws Exception {
        Project project = withoutName(withRelativePaths());

        project.mvn("verify", "mr:shake").assertPassed("1 passed");
        project.mvn("verify", "-Dmr.engine=embedded-yarn").assertPassed("1 passed");
    }

    @Test
    void soMayOneThatReachesACluster() throws Exception {
        try (TestCluster cluster = TestCluster.start(temp.resolve("cluster"), ClusterMain.Kind.STORAGE)) {
            Project project = cluster.use(withoutName(Project.wordCount(temp.resolve("project"))));
            project.environment().put("HADOOP_USER_NAME", System.getProperty("user.name"));

            project.mvn("verify").assertPassed("1 passed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"alice@corp.example", "CORP\\alice", "John Doe", ""})
    void relativePathsAreInTheHomeThatHadoopGivesAName(String name) throws Exception {
        Project project = withRelativePaths();
        project.environment().put("HADOOP_USER_NAME", name);

        project.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void anAccountsNameMayHoldASpace() throws Exception {
        Project project = withRelativePaths();
        project.environment().put("JAVA_TOOL_OPTIONS", "-Duser.name=\"John Doe\"");

        project.mvn("verify").assertPassed("1 passed");
        project.mvn("verify", "-Dmr.engine=embedded-yarn").assertPassed("1 passed");
    }

    @Test
    void theHomeMayBeNoFolderAndTheTemporaryOneMissing() throws Exception {
        Project project = Project.wordCount(temp);
        project.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temp.resolve("target/tmp"));
        project.mvn("verify").assertPassed("1 passed");

        project.environment().put("XDG_CACHE_HOME", "/dev/null/.cache");
        project.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void theLocaleNeedNotBeInstalled() throws Exception {
        Project project = Project.wordCount(temp);
        project.environment().putAll(Map.of("LC_ALL", Project.UNSET, "LANG", "xx_XX.UTF-8"));
        project.write("src/test/mr/wordcount/small/input/数据.txt", "");

        project.mvn("verify").assertPassed("1 passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "embedded-yarn"})
    void norHaveLatinDigitsAndAFoldersNameIsNoShellCode(String engine) throws Exception {
        Project project = Project.wordCount(temp.resolve("O'Brien's $jobs' [1]"));
        String arabic = "-Duser.language=ar -Duser.country=SA";
        project.environment().put("JAVA_TOOL_OPTIONS", arabic);
        project.write("src/test/mr/wordcount/small/scenario.properties", "conf.mapreduce.reduce.java.opts=" + arabic);

        project.mvn("verify", "-Dmr.engine=" + engine).assertPassed("1 passed");
    }

    @Test
    void aFoldersNameMayEndAsAJarDoesInAUrl() throws Exception {
        Project project = Project.wordCount(temp.resolve("New!"));

        project.mvn("verify", "mr:shake").assertPassed("1 passed", "no finding");
    }

    @Test
    void containersFindAJdkBehindAShimAndASpaceAndStageUnderAnyName() throws Exception {
        Path jdk = temp.resolve("Application Support");
        assertThat(new ProcessBuilder("cp", "-a", System.getProperty("java.home"), jdk.toString())
                        .start()
                        .waitFor())
                .isZero();
        Path shim = new Project(temp).write("shims/java", "#!/bin/sh\nexec '" + jdk + "/bin/java' \"$@\"\n");
        Files.setPosixFilePermissions(shim, PosixFilePermissions.fromString("rwx------"));
        Project project = Project.wordCount(temp.resolve("project"));
        project.fixPaths("file:///data/in", "file:///data/out");
        project.replace(
                "src/main/java/io/github/mrmaven/cases/wordcount/WordCount.java",
                "System.exit(",
                "ToolRunner.run(new WordCount(), new String[] {args[0], \"first\"}); System.exit(");
        project.environment().put("HADOOP_USER_NAME", "hdfs");

        project.mvn("verify", "-Dmr.engine=embedded-yarn", "-Dmr.jvm=" + shim).assertPassed("1 passed");
    }

    @Test
    void aJobThatPrintsItsEnvironmentGivesNoWorkerAway() throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        project.environment().put("XDG_CACHE_HOME", temp.resolve("cache").toString());
        project.runForEachLine("System.out.println(System.getenv() + \" \" + System.getProperties());");
        try {
            project.mvn("mr:start", "verify").assertPassed("1 passed");
            Path kept = FileTree.children(temp.resolve("cache/mr-maven-plugin/engines"))
                    .get(0);

            assertThat(project.read("target/mr/wordcount/small/job.log").contains("XDG_CACHE_HOME"))
                    .isTrue();
            assertThat(project.read("target/mr/wordcount/small/job.log")
                            .contains(Files.readString(kept.resolve("secret"))))
                    .as("the log holds the secret")
                    .isFalse();
        } finally {
            project.mvn("mr:stop");
        }
    }
}
