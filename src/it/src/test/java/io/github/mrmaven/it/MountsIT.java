package io.github.mrmaven.it;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project may be on a share, or on a drive of Windows under WSL, whose files have no modes of their own, and no links. */
@Tag("matrix")
class MountsIT {
    @ParameterizedTest
    @ValueSource(strings = {"--chmod-deny", "--chmod-ignore --perms=a+rwx --resolve-symlinks"})
    void bothEmbeddedEnginesRun(String options, @TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        project.requireOfCacheFiles("new java.io.File(\"stop.txt\").length() == 3");
        project.replace(
                "pom.xml",
                "<artifactId>jqwik-api</artifactId>",
                "<artifactId>jqwik-api</artifactId><scope>provided</scope>");
        Files.createDirectory(temp.resolve("mount"));
        project.launchWith(temp, """
                unshare --map-root-user --mount sh -c '
                  bindfs $OPTIONS . ../mount && cd ../mount || exit
                  "$MVN" "$@"
                  status=$?
                  cd .. && umount -l mount
                  exit $status' mvn "$@"
                """);
        project.environment().put("OPTIONS", options);

        project.mvn("compile", "mr:stage").assertPassed();
        project.mvn("mr:run", "mr:fetch", "mr:check", "mr:shake").assertPassed("1 passed");
        project.mvn("mr:sample", "-Dmr.input=src/test/mr/wordcount/small/input").assertPassed();
        project.mvn("clean", "verify", "-Dmr.engine=embedded-yarn", "-Dmr.only=wordcount/small")
                .assertPassed("1 file uploaded", "1 passed");
    }
}
