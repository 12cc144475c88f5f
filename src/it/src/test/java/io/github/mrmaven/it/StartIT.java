package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.mrmaven.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What mr:start leaves running is found, kept current, replaced and ended. */
class StartIT {
    private static final String REDUCER = "src/main/java/io/github/mrmaven/cases/wordcount/SumReducer.java";

    @Test
    void afterFiveBuildsTheJvmsStartFromArchivesAndStillTakeAgents(@TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        assertThat(project.mvn("verify").assertPassed().log()).doesNotContain("Archiving");
        // As three more builds would.
        for (Path archive : FileTree.children(temp.resolve("cache/mr-maven-plugin/archives"))) {
            for (String build : List.of("2", "3", "4")) {
                Files.writeString(archive.resolve("lists").resolve(build), "");
            }
        }
        project.mvn("verify").assertPassed("Archiving Hadoop's classes");
        Path loaded = temp.resolve("loaded.log");
        project.mvn("verify", "-Dmr.argLine=-XX:StartFlightRecording -Xlog:class+load:file=" + loaded)
                .assertPassed("1 passed");
        assertThat(Files.readString(loaded)).contains("org.apache.hadoop.mapreduce.Mapper source: shared objects file");
    }

    @Test
    void laterBuildsUseTheRunningEngineUntilItIsStoppedOrIdle(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        Path cache = temp.resolve("cache");
        project.environment().put("XDG_CACHE_HOME", cache.toString());
        try {
            project.mvn("mr:start").assertPassed("until mvn mr:stop");
            Path kept;
            try (Stream<Path> engines = Files.list(cache.resolve("mr-maven-plugin/engines"))) {
                kept = engines.findFirst().orElseThrow();
            }
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache.resolve("mr-maven-plugin"))))
                    .isEqualTo("rwx------");
            ProcessHandle worker = process(kept, "worker");

            project.mvn("clean", "verify").assertPassed("1 passed");
            project.replace(REDUCER, "long sum = 0", "long sum = 1");
            project.mvn("verify").assertFailed("+ a→3", ":check (");
            assertThat(process(kept, "worker")).isEqualTo(worker);
            assertThat(project.folder().resolve("target/mr-engine/worker-1")).doesNotExist();

            project.replace(REDUCER, "long sum = 1", "long sum = 0");
            project.mvn(
                            "verify",
                            "-Dmr.argLine=-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0")
                    .assertPassed("1 passed");
            assertThat(project.read("target/mr-engine/worker-1/jvm.log")).contains("Listening for transport");
            assertThat(Project.isRunning(worker)).isTrue();

            process(kept, "hdfs").destroyForcibly();
            project.mvn("verify", "-Dmr.argLine=-Xmx300m").assertPassed("1 passed");
            assertThat(Project.isRunning(worker)).isFalse();

            List<ProcessHandle> replacements = List.of(process(kept, "worker"), process(kept, "hdfs"));
            Files.setLastModifiedTime(
                    kept.resolve("lease"), FileTime.from(Instant.now().minus(Duration.ofMinutes(31))));
            Project.await(
                    "the idle JVMs end",
                    Duration.ofMinutes(1),
                    () -> replacements.stream().noneMatch(Project::isRunning));

            project.mvn("mr:start").assertPassed();
            List<ProcessHandle> restarted = List.of(process(kept, "worker"), process(kept, "hdfs"));
            project.mvn("mr:stop").assertPassed("Stopped.");
            assertThat(restarted).noneMatch(Project::isRunning);
        } finally {
            project.mvn("mr:stop");
        }
    }

    @Test
    void theWorkerOfAnEarlierBuildIsReplacedOnceADriverHasSpoiledIt(@TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        project.replace(
                REDUCER,
                "long sum = 0",
                "java.util.TimeZone.setDefault(java.util.TimeZone.getTimeZone(\"Asia/Kabul\")); long sum = 0");
        try {
            project.mvn("mr:start").assertPassed();
            project.mvn("verify").assertPassed("1 passed");
            project.mvn("verify").assertPassed("1 passed");
        } finally {
            project.mvn("mr:stop");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorkerThatIsBusyForAKilledBuildEndsOrIsReplaced(boolean noticesInTime, @TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        Path once = project.write("hang-once", "");
        project.write("src/main/java/Stuck.java", """
                public class Stuck extends org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat {
                  public Stuck() throws Exception { if (new java.io.File("%s").delete()) Thread.sleep(600_000); }
                }""".formatted(once));
        project.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><outputs><output><inputFormat>Stuck</inputFormat></output></outputs>");
        try {
            project.mvn("mr:start").assertPassed();
            Process maven = project.start("killed.log", "verify");
            Project.await("the output is read", Duration.ofMinutes(3), () -> Files.notExists(once));
            ProcessHandle worker = process(
                    FileTree.children(temp.resolve("cache/mr-maven-plugin/engines"))
                            .get(0),
                    "worker");
            if (!noticesInTime) {
                assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + worker.pid())
                                .start()
                                .waitFor())
                        .isZero();
            }
            maven.destroyForcibly().waitFor();
            if (noticesInTime) {
                Project.await("the worker ends", Duration.ofMinutes(1), () -> !Project.isRunning(worker));
            }

            Process next = project.start("next.log", "verify");

            try {
                Project.await("the next build ends", Duration.ofMinutes(2), () -> !next.isAlive());
            } finally {
                next.destroyForcibly();
            }
            project.finish(next, "next.log").assertPassed("1 passed");
            assertThat(Project.isRunning(worker)).isFalse();
        } finally {
            project.mvn("mr:stop");
        }
    }

    @Test
    void aBuildThatTheMachineSleptThroughKeepsItsEngine(@TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        // After a sleep only the wall clock has moved on, so the lease looks old.
        project.runForEachLine(
                "new java.io.File(System.getProperty(\"mr.fork.lease\")).setLastModified(1); Thread.sleep(2500);");
        try {
            project.mvn("mr:start", "verify").assertPassed("1 passed");
        } finally {
            project.mvn("mr:stop");
        }
    }

    @Test
    void theDataOfAnIdleEngineGoesWhenAnotherStarts(@TempDir Path temp) throws Exception {
        Project idle = Project.wordCount(temp.resolve("idle"));
        Project other = Project.wordCount(temp.resolve("other"));
        Path engines = temp.resolve("cache/mr-maven-plugin/engines");
        List.of(idle, other)
                .forEach(project -> project.environment()
                        .put("XDG_CACHE_HOME", temp.resolve("cache").toString()));
        try {
            idle.mvn("mr:start").assertPassed();
            Path kept = FileTree.children(engines).get(0);
            other.mvn("mr:start", "mr:stop").assertPassed();
            assertThat(Project.isRunning(process(kept, "hdfs"))).isTrue();

            Files.setLastModifiedTime(
                    kept.resolve("lease"), FileTime.from(Instant.now().minus(Duration.ofMinutes(31))));
            other.mvn("mr:start", "mr:stop").assertPassed();
            assertThat(engines).isEmptyDirectory();
        } finally {
            idle.mvn("mr:stop");
            other.mvn("mr:stop");
        }
    }

    @Test
    void aMachineThatSharesTheHomeLeavesTheEngineAlone(@TempDir Path temp) throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"));
        Project here = Project.wordCount(temp.resolve("project"));
        here.environment().put("XDG_CACHE_HOME", temp.resolve("cache").toString());
        Project there = new Project(here.folder(), new HashMap<>(here.environment()));
        there.launchWith(temp, "unshare --pid --fork --kill-child --mount-proc timeout 100 \"$MVN\" \"$@\"");
        try {
            here.mvn("mr:start").assertPassed();
            Path kept = FileTree.children(temp.resolve("cache/mr-maven-plugin/engines"))
                    .get(0);
            ProcessHandle hdfs = process(kept, "hdfs");

            there.mvn("verify").assertPassed("1 passed");
            there.mvn("mr:start").assertFailed("runs on another machine", "mr:stop");
            here.mvn("verify").assertPassed("1 passed");
            assertThat(process(kept, "hdfs")).isEqualTo(hdfs);

            there.mvn("mr:stop").assertPassed("Stopped.");
            Project.await("it ends", Duration.ofMinutes(1), () -> !Project.isRunning(hdfs));
            there.mvn("mr:start").assertPassed();
        } finally {
            here.mvn("mr:stop");
        }
    }

    @Test
    void anotherJdkBehindTheSameLinkReplacesTheWorker(@TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        Path java = Path.of(System.getProperty("java.home"), "bin/java");
        Path link = Files.createSymbolicLink(temp.resolve("java"), java);
        Path other = project.write("other-jdk/bin/java", "#!/bin/sh\nexec '" + java + "' \"$@\"\n");
        assertThat(other.toFile().setExecutable(true)).isTrue();
        try {
            project.mvn("mr:start", "-Dmr.jvm=" + link).assertPassed();
            ProcessHandle worker = process(
                    FileTree.children(temp.resolve("cache/mr-maven-plugin/engines"))
                            .get(0),
                    "worker");
            Files.delete(link);
            Files.createSymbolicLink(link, other);

            project.mvn("verify", "-Dmr.jvm=" + link).assertPassed("1 passed");

            assertThat(Project.isRunning(worker)).isFalse();
        } finally {
            project.mvn("mr:stop");
        }
    }

    @Test
    void aLinkInPlaceOfTheSharedCacheFolderIsRefused(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        Path shared = Files.createDirectory(temp.resolve("not+plain"));
        Files.createSymbolicLink(
                shared.resolve("mr-maven-plugin-" + System.getProperty("user.name")),
                Files.createDirectory(temp.resolve("elsewhere")));
        project.environment().put("XDG_CACHE_HOME", shared.toString());

        project.mvn("mr:stage", "-Djava.io.tmpdir=" + shared).assertFailed("is a link, or another user's");
    }

    @Test
    void aLargeInputGetsJvmsWithBothCompilersAndTheyStay(@TempDir Path temp) throws Exception {
        Project project = withOwnCache(temp);
        Path large = project.write("large.txt", ("a".repeat(1023) + "\n").repeat(9000));
        try {
            project.mvn("compile", "mr:start").assertPassed();
            Path kept = FileTree.children(temp.resolve("cache/mr-maven-plugin/engines"))
                    .get(0);
            assertThat(process(kept, "worker").info().commandLine().orElseThrow())
                    .contains("TieredStopAtLevel=1");

            project.mvn("mr:stage", "mr:run", "-Dmr.input=" + large).assertPassed("ran in");
            ProcessHandle worker = process(kept, "worker");
            assertThat(worker.info().commandLine().orElseThrow()).doesNotContain("TieredStopAtLevel");

            project.mvn("verify").assertPassed("1 passed");
            assertThat(process(kept, "worker")).isEqualTo(worker);
        } finally {
            project.mvn("mr:stop");
        }
    }

    private static ProcessHandle process(Path kept, String name) throws IOException {
        return ProcessHandle.of(
                        Long.parseLong(Files.readString(kept.resolve(name).resolve("process"))))
                .orElseThrow();
    }

    private static Project withOwnCache(Path temp) throws IOException {
        Project project = Project.wordCount(temp.resolve("project"));
        project.environment().put("XDG_CACHE_HOME", temp.resolve("cache").toString());
        return project;
    }
}
