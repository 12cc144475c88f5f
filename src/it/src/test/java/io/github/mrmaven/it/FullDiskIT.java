package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever the space runs out, the build fails and says so. Needs the right to create a user namespace. */
@Tag("matrix")
class FullDiskIT {
    private static final String SCENARIO = "src/test/mr/wordcount/small/";

    /** Too little for HDFS to start, and too little for a block. */
    @ParameterizedTest
    @ValueSource(strings = {"400k", "60m"})
    void theEngineHasNoRoom(String size, @TempDir Path temp) throws Exception {
        withSmallDisk(Project.wordCount(temp), "target", size).mvn("verify").assertFailed("The disk is full");
    }

    @Test
    void aTaskFillsTheDisk(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.replace(
                "src/main/java/io/github/mrmaven/cases/wordcount/WordMapper.java",
                "words.reset(line);",
                "words.reset(line); for (int i = 0; i < 3000; i++) { context.write(new Text(i + \"x\".repeat(100_000)), one); }");

        withSmallDisk(project, "target", "200m")
                .mvn("verify")
                .assertFailed("1 file uploaded", "Remedy: The disk is full");
    }

    @Test
    void acceptKeepsTheOldGoldenFile(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write(SCENARIO + "input/words.txt", "x".repeat(200_000));

        withSmallDisk(project, SCENARIO + "expected", "100k")
                .mvn("post-integration-test", "mr:accept")
                .assertFailed("The disk is full");

        assertThat(project.read("left-on-disk/part.txt")).isEqualTo("a\t1\nb\t2\n");
        assertThat(temp.resolve("left-on-disk").toFile().list()).containsExactly("part.txt");
    }

    /** The folder becomes a tmpfs that only this build sees. What it holds at the end is copied out. */
    private static Project withSmallDisk(Project project, String folder, String size) throws IOException {
        Files.createDirectories(project.folder().resolve(folder));
        project.launchWith(project.folder(), """
                unshare --map-root-user --mount sh -c '
                  cp -r "$DISK" before && mount -t tmpfs -o "size=$SIZE" none "$DISK" && cp -r before/. "$DISK" || exit
                  "$MVN" "$@"
                  status=$?
                  cp -r "$DISK" left-on-disk
                  exit $status' mvn "$@"
                """);
        project.environment().put("DISK", folder);
        project.environment().put("SIZE", size);
        return project;
    }
}
