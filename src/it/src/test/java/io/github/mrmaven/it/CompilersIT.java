package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.LIBRARY_SOURCE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven compiles only what it takes for changed, and some modules have nothing to compile. */
class CompilersIT {
    private static final String PACKAGE = "src/main/java/io/github/mrmaven/cases/wordcount/";

    @Test
    void whatAnOldCompilerPluginLeavesBehindIsNamed(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.write(
                "job/pom.xml",
                root.read("job/pom.xml")
                        .replaceFirst(
                                "(compiler-plugin\\S+\\s+<version>)[^<]+</version>",
                                "$13.1</version><configuration><source>17</source><target>17</target><useIncrementalCompilation>false</useIncrementalCompilation></configuration>"));
        Path unused = root.write(
                "job/" + PACKAGE + "Unused.java", "package io.github.mrmaven.cases.wordcount; class Unused {}");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(LIBRARY_SOURCE, "START = 0;", "START = 0; public static final int MORE = 1;");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(LIBRARY_SOURCE, "START = 0", "START = 1");
        Files.delete(unused);
        root.mvn("verify")
                .assertFailed(
                        "SumReducer.class was compiled before library.Sums.START changed",
                        "Unused.class is the class of a source that is gone");

        root.mvn("clean", "verify").assertFailed("the output differs");
    }

    @Test
    void aSourceInAnotherFolderIsHeldToItsClassToo(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write(
                "pom.xml",
                project.read("pom.xml")
                        .replaceFirst(
                                "compiler-plugin\\S+",
                                "$0<configuration><compileSourceRoots><a>src/main/java</a><b>src/main/more</b></compileSourceRoots></configuration>"));
        project.write("src/main/more/acme/More.java", "package acme; class More { int one; }");
        project.mvn("verify").assertPassed("1 passed");

        Files.setLastModifiedTime(
                project.write("src/main/more/acme/More.java", "package acme; class More { int two; }"),
                FileTime.fromMillis(1000));

        project.mvn("verify").assertFailed("More.java has changed");
    }

    @Test
    void aModuleWithoutClassesTestsTheJobsOfAnother(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        Project tests = Project.wordCount(temp.resolve("tests"));
        FileUtils.deleteDirectory(temp.resolve("tests/src/main").toFile());
        tests.replace(
                "pom.xml",
                "<artifactId>wordcount</artifactId>",
                "<artifactId>tests</artifactId><packaging>pom</packaging>");
        tests.replace(
                "pom.xml",
                "<dependencies>",
                "<dependencies><dependency><groupId>io.github.mrmaven.cases</groupId><artifactId>wordcount</artifactId><version>${project.version}</version></dependency>");
        root.replace("pom.xml", "</modules>", "<module>tests</module></modules>");
        root.mvn("verify").assertPassed("BUILD SUCCESS");
        tests.reports().assertAllPassed(1);
    }

    @Test
    void aDependencyThatIsOnlyUnpackedCounts(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("towns.zip", "one");
        project.replace(
                "pom.xml",
                "<dependencies>",
                "<dependencies><dependency><groupId>acme</groupId><artifactId>towns</artifactId><version>1</version><type>zip</type>"
                        + "<scope>system</scope><systemPath>${project.basedir}/towns.zip</systemPath></dependency>");
        project.mvn("verify").assertPassed("1 passed");

        project.replace("pom.xml", "<version>1</version><type>", "<version>2</version><type>");

        project.mvn("mr:check").assertFailed("its result is stale");
        project.mvn("mr:run").assertFailed("older than their sources or the POM");
    }
}
