package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fat jar made by unpacking libraries among the classes, where their copies outlast the build. */
class UnpackedLibrariesIT {
    private static final String RESOURCE = "library/src/main/resources/start.txt";
    private static final String REDUCER = "src/main/java/io/github/mrmaven/cases/wordcount/SumReducer.java";
    private static final String STRICT = "-Dmr.strict";

    private Project root;
    private Project job;

    @BeforeEach
    void makeProject(@TempDir Path temp) throws IOException {
        root = Project.withLibraryModule(temp);
        job = new Project(temp.resolve("job"));
        root.write(RESOURCE, "");
    }

    private void unpackIn(String phase) throws IOException {
        unpack(execution(phase, "${project.build.outputDirectory}"));
    }

    private void unpack(String executions) throws IOException {
        job.addPlugin("<plugin><artifactId>maven-dependency-plugin</artifactId><version>3.6.1</version><executions>"
                + executions + "</executions></plugin>");
    }

    private static String execution(String phase, String folder) {
        return "<execution><id>" + phase + "</id><phase>" + phase + "</phase>"
                + "<goals><goal>unpack-dependencies</goal></goals><configuration>"
                + "<includeArtifactIds>library</includeArtifactIds><outputDirectory>" + folder + "</outputDirectory>"
                + "</configuration></execution>";
    }

    @Test
    void whatIsUnpackedElsewhereAfterCompilingIsNoOldCopy() throws Exception {
        unpack(execution("process-resources", "target/classes/") + execution("package", "target/dist"));
        root.replace(Project.LIBRARY_SOURCE, "= 0", "= 1");
        root.mvn("verify", STRICT).assertFailed("+ a→3");

        root.replace(Project.LIBRARY_SOURCE, "= 1", "= 0");

        root.mvn("verify", STRICT).assertPassed("1 passed");
    }

    @Test
    void aCopyAmongTheTestClassesCountsIfAJobIsGivenIt() throws Exception {
        unpack(execution("process-test-resources", "${project.build.testOutputDirectory}"));
        job.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><properties><start>${project.build.testOutputDirectory}/start.txt</start></properties>");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        Files.delete(root.folder().resolve(RESOURCE));
        root.mvn("clean", "-pl", "library").assertPassed();

        root.mvn("verify", STRICT).assertFailed("target/test-classes/start.txt was unpacked");
    }

    @Test
    void theCopyOfWhatALibraryHasLostIsWarnedOfUntilItIsCleanedAway() throws Exception {
        unpackIn("process-resources");
        root.mvn("verify", STRICT).assertPassed("1 passed");
        root.write(RESOURCE, "changed");
        root.replace(Project.LIBRARY_SOURCE, "= 0;", "= 0; void added() {}");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        Files.delete(root.folder().resolve(RESOURCE));
        root.mvn("clean", "-pl", "library").assertPassed();

        root.mvn("verify", STRICT).assertFailed("target/classes/start.txt was unpacked", "mvn clean");
        root.mvn("verify", STRICT).assertFailed("target/classes/start.txt was unpacked");
        root.mvn("clean", "verify", STRICT).assertPassed("1 passed");
    }

    @Test
    void aCopyThatHidesTodaysLibraryIsWarnedOf() throws Exception {
        unpackIn("prepare-package");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        root.write(RESOURCE, "changed");

        root.mvn(
                        "process-classes",
                        Project.GOAL + "stage",
                        Project.GOAL + "run",
                        STRICT,
                        Project.GOAL + "fetch",
                        Project.GOAL + "check")
                .assertFailed("target/classes/start.txt was unpacked");
    }

    @Test
    void aWatchUnpacksAgain() throws Exception {
        unpackIn("prepare-package");
        job.replace(REDUCER, "library.Sums.START", "getClass().getResourceAsStream(\"/start.txt\").available()");
        root.mvn("package").assertPassed();
        root.write(RESOURCE, "1");
        try (Watching watch = new Watching(root, Project.GOAL + "watch", STRICT)) {
            assertThat(watch.round()).contains("+ a→3");

            root.write(RESOURCE, "");
            assertThat(watch.round()).contains("1 passed");
        }
    }

    @Test
    void aCopyIsNotBlamedForItsOwnConstant() throws Exception {
        unpackIn("prepare-package");
        String other = "library/src/main/java/library/Other.java";
        root.write(other, "package library; class Other { static final int N = 1; }");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        root.replace(other, "= 1", "= 2");

        root.mvn("verify", STRICT).assertPassed("1 passed");
    }

    @Test
    void aConstantThatTheCompilerTookFromAnOldCopyIsWarnedOf() throws Exception {
        unpackIn("prepare-package");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        root.replace(Project.LIBRARY_SOURCE, "= 0", "= 1");

        root.mvn("verify", STRICT).assertFailed("library.Sums.START changed", "mvn clean");
        root.mvn("clean", "verify", STRICT).assertFailed("+ a→3");
    }

    @Test
    void aFileThatMovesFromTheLibraryToTheProjectIsItsOwn() throws Exception {
        unpackIn("prepare-package");
        root.write("library/src/main/java/library/Moved.java", "package library; class Moved { class Inner {} }");
        root.mvn("verify", STRICT).assertPassed("1 passed");

        job.write("src/main/resources/start.txt", "");
        job.write("src/main/java/library/Moved.java", root.read("library/src/main/java/library/Moved.java"));
        Files.delete(root.folder().resolve(RESOURCE));
        Files.delete(root.folder().resolve("library/src/main/java/library/Moved.java"));
        root.mvn("clean", "-pl", "library").assertPassed();

        root.mvn("verify", STRICT).assertPassed("1 passed");
    }
}
