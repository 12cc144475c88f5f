package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.LIBRARY_SOURCE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven compiles only what it takes for changed, and some modules have nothing to compile. */
class CompilersIT {
    private static final String PACKAGE = "src/main/java/io/github/mrmaven/cases/wordcount/";

    private static Project withOldCompiler(Path folder) throws IOException {
        Project root = Project.withLibraryModule(folder);
        root.write(
                "job/pom.xml",
                root.read("job/pom.xml")
                        .replaceFirst(
                                "(compiler-plugin\\S+\\s+<version>)[^<]+</version>",
                                "$13.1</version><configuration><source>17</source><target>17</target><useIncrementalCompilation>false</useIncrementalCompilation></configuration>"));
        return root;
    }

    @Test
    void whatAnOldCompilerPluginLeavesBehindIsNamed(@TempDir Path temp) throws Exception {
        Project root = withOldCompiler(temp);
        Path unused = root.write(
                "job/" + PACKAGE + "Unused.java", "package io.github.mrmaven.cases.wordcount; class Unused {}");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(LIBRARY_SOURCE, "START = 0;", "START = 0; public static final int MORE = 1;");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(LIBRARY_SOURCE, "START = 0", "START = 1");
        Files.delete(unused);
        Files.createSymbolicLink(temp.resolve("job/target/latest"), temp.resolve("nowhere"));
        root.mvn("verify")
                .assertFailed(
                        "SumReducer.class was compiled before library.Sums.START changed",
                        "Unused.class is the class of a source that is gone");

        root.mvn("clean", "verify").assertFailed("the output differs");
    }

    @Test
    void aConstantThatIsGoneIsNamed(@TempDir Path temp) throws Exception {
        Project root = withOldCompiler(temp);
        root.mvn("verify").assertPassed("1 passed");

        root.replace(LIBRARY_SOURCE, "START", "FIRST");

        root.mvn("verify").assertFailed("SumReducer.class was compiled before library.Sums.START changed");
    }

    @Test
    void aConstantOfALibraryThatTheJobExcludesHasNotChanged(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        String lang = "<groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId>";
        root.replace(
                "library/pom.xml",
                "<build>",
                "<dependencies><dependency>" + lang + "<version>3.18.0</version></dependency></dependencies><build>");
        root.write(
                "library/src/main/java/library/Export.java",
                "package library; class Export { String gap = org.apache.commons.lang3.StringUtils.SPACE; }");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(
                "job/pom.xml",
                "<artifactId>library</artifactId>",
                "<artifactId>library</artifactId><exclusions><exclusion>" + lang + "</exclusion></exclusions>");

        root.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void aUnitTestsClassIsNoneOfTheJobs(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("src/main/java/acme/Limits.java", "package acme; class Limits { static final int MAX = 1; }");
        project.write("src/test/java/acme/Helper.java", "package acme; class Helper { int max = Limits.MAX; }");
        project.write("src/test/resources/stop.txt", "the");
        project.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><properties><stop>${project.build.testOutputDirectory}/stop.txt</stop></properties>");
        project.mvn("verify").assertPassed("1 passed");

        project.replace("src/main/java/acme/Limits.java", "= 1", "= 2");

        project.mvn("process-classes", "mr:stage", "mr:run", "mr:fetch", "mr:check")
                .assertPassed("1 passed");
    }

    @Test
    void anOldConstantIsNamedWhicheverRunCompiled(@TempDir Path temp) throws Exception {
        Project root = withOldCompiler(temp);
        Project job = new Project(temp.resolve("job"));
        job.write(
                PACKAGE + "Start.java",
                "package io.github.mrmaven.cases.wordcount; class Start { static final int AT = 0; }");
        job.replace(PACKAGE + "SumReducer.java", "library.Sums.START", "Start.AT");
        root.mvn("verify").assertPassed("1 passed");
        job.replace(PACKAGE + "SumReducer.java", "Start.AT", "0 + Start.AT");
        root.mvn("compile").assertPassed();
        job.replace(PACKAGE + "Start.java", "AT = 0", "AT = 1");
        root.mvn("install", "-Dmr.skip").assertPassed();
        job.mvn("mr:stage", "mr:run", "mr:fetch", "mr:check")
                .assertFailed("SumReducer.class was compiled before", "Start.AT changed");
    }

    @Test
    void aClassThatMovedToAnotherSourceIsNotGone(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        Path moved = project.write("src/main/java/acme/Moved.java", "package acme; class Moved {}");
        Path generated = project.write("src/main/java/acme/Made.java", "package acme; class Made {}");
        project.mvn("verify").assertPassed("1 passed");
        Files.delete(moved);
        Files.delete(generated);
        project.write("src/main/java/acme/Host.java", "package acme; class Host {} class Moved {}");
        project.write("target/generated-sources/made/acme/Made.java", "package acme; class Made {}");
        compileAlso(project, "target/generated-sources/made");
        project.mvn("compile").assertPassed();
        project.mvn("verify").assertPassed("1 passed");
    }

    private static void compileAlso(Project project, String folder) throws IOException {
        project.write(
                "pom.xml",
                project.read("pom.xml")
                        .replaceFirst(
                                "compiler-plugin\\S+",
                                "$0<configuration><compileSourceRoots><a>src/main/java</a><b>" + folder
                                        + "</b></compileSourceRoots></configuration>"));
    }

    @Test
    void aSaveAfterTheCompilerCountsInAnotherFolderToo(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        compileAlso(project, "src/main/more");
        project.write("src/main/more/acme/More.java", "package acme; class More { int one; }");
        project.addAntTask("package", "<replace dir='src/main/more' token='one' value='two'/>");
        project.mvn("verify").assertPassed("1 passed");
        project.mvn("mr:check").assertFailed("the sources changed since it ran");
    }

    @Test
    void aModuleInTestScopeIsHeldToItsClassesToo(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.replace("job/" + PACKAGE + "SumReducer.java", "library.Sums.START", "0");
        root.write("job/pom.xml", root.read("job/pom.xml").replaceFirst("</dependency>", "<scope>test</scope>$0"));
        useTestScope(new Project(temp.resolve("job")));
        root.mvn("verify").assertPassed("1 passed");
        Files.setLastModifiedTime(
                root.write(LIBRARY_SOURCE, root.read(LIBRARY_SOURCE).replace("= 0", "= 1")), FileTime.fromMillis(1000));
        root.mvn("verify").assertFailed("Sums.java has changed");
    }

    @Test
    void aSourceInAnotherFolderIsHeldToItsClassToo(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        compileAlso(project, "src/main/more");
        project.write("src/main/more/acme/More.java", "package acme; class More { int one; }");
        project.mvn("verify").assertPassed("1 passed");

        Files.setLastModifiedTime(
                project.write("src/main/more/acme/More.java", "package acme; class More { int two; }"),
                FileTime.fromMillis(1000));

        project.mvn("verify").assertFailed("More.java has changed");
    }

    @Test
    void aModuleWithoutClassesTestsTheJobsOfAnother(@TempDir Path temp) throws Exception {
        Project root = withOldCompiler(temp);
        Project tests = root.addTestModule();
        root.mvn("verify").assertPassed("BUILD SUCCESS");
        tests.reports().assertAllPassed(1);

        root.replace("job/pom.xml", "<strict>", "<skip>true</skip><strict>");
        root.replace(LIBRARY_SOURCE, "START = 0", "START = 1");
        SoftAssertions all = new SoftAssertions();
        all.assertThat(root.mvn("verify").log()).contains("SumReducer.class was compiled before", "BUILD FAILURE");
        Files.move(temp.resolve("tests/src/test/mr"), temp.resolve("tests/src/test/hadoop"));
        all.assertThat(root.mvn("verify").log()).contains("it has no scenario", "BUILD FAILURE");
        all.assertAll();
    }

    @Test
    void aModuleOfPackagingPomNoticesASkippedCompiler(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.addTestModule();
        root.replace("job/pom.xml", "<strict>", "<skip>true</skip><strict>");
        root.mvn("package").assertPassed();
        root.mvn("verify", "-Dmaven.main.skip").assertPassed("1 passed");
        root.replace(LIBRARY_SOURCE, "START = 0", "START = 1");
        root.mvn("verify", "-Dmaven.main.skip").assertFailed("older than their sources");
    }

    @Test
    void anInstalledModuleIsFinished(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.replace(
                "library/pom.xml",
                "</pluginManagement>",
                "</pluginManagement><plugins>" + Project.antTask("process-classes", "<echo>checked</echo>")
                        + "</plugins>");
        root.mvn("compile", Project.GOAL + "stage", Project.GOAL + "run")
                .assertFailed("Name that phase in place of compile");
        root.mvn("install", "-pl", "library").assertPassed();
        root.mvn("verify", "-pl", "job").assertPassed("1 passed");
    }

    @Test
    void aWarningAboutTestClassesLastsAsLongAsTheyDo(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        useTestScope(project);
        project.addAntTask("process-test-classes", "<echo file='target/test-classes/rates.csv'>1</echo>");
        String warning = "Name that phase in place of test-compile";
        project.mvn("test-compile", "mr:stage", "mr:run").assertFailed(warning);
        project.mvn("process-classes", "mr:run").assertFailed(warning);
        project.mvn("process-test-classes").assertPassed();
        project.mvn("mr:stage", "mr:run").assertPassed("ran in");
    }

    private static void useTestScope(Project job) throws IOException {
        job.replace(
                "pom.xml",
                "<mainClass>",
                "<steps><step><classpathScope>test</classpathScope>" + Project.args("@{mr.input}", "@{mr.output}")
                        + "<mainClass>");
        job.replace("pom.xml", "</mainClass>", "</mainClass></step></steps>");
        job.write("src/test/java/acme/Helper.java", "package acme; class Helper {}");
    }

    @Test
    void aModuleOfPackagingPomMayHaveResources(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        Project tests = root.addTestModule();
        tests.addResourcesToPomModule();
        root.replace("job/pom.xml", "<strict>", "<skip>true</skip><strict>");
        root.mvn("verify").assertPassed("1 passed");
        root.replace(LIBRARY_SOURCE, "START = 0", "START = 0 + 0");
        root.mvn("verify").assertPassed("1 passed");
        tests.reports().assertAllPassed(1);
    }

    @Test
    void aModuleThatGroupsDependenciesHasNoJarToBeOld(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        String version = "<groupId>acme</groupId><version>1</version>";
        root.write(
                "parent/pom.xml",
                "<project><modelVersion>4.0.0</modelVersion>" + version
                        + "<artifactId>parent</artifactId><packaging>pom</packaging></project>");
        Files.setLastModifiedTime(
                root.write(
                        "group/pom.xml",
                        "<project><modelVersion>4.0.0</modelVersion><parent>" + version
                                + "<artifactId>parent</artifactId><relativePath>../parent</relativePath></parent><artifactId>group</artifactId><packaging>pom</packaging></project>"),
                FileTime.fromMillis(1000));
        root.replace("pom.xml", "</modules>", "<module>parent</module><module>group</module></modules>");
        root.replace(
                "job/pom.xml",
                "<dependencies>",
                "<dependencies><dependency>" + version + "<artifactId>group</artifactId><type>pom</type></dependency>");
        root.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void anotherModulesClassesMustBeProcessedToo(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        String generating =
                "<plugin><artifactId>maven-resources-plugin</artifactId><executions><execution><phase>validate</phase><goals><goal>resources</goal></goals></execution></executions></plugin>";
        // Both executions have Maven's default id.
        root.replace(
                "library/pom.xml",
                "</pluginManagement>",
                "</pluginManagement><plugins>" + generating
                        + Project.antTask("process-classes", "<touch file='target/classes/rates.csv'/>")
                        + "</plugins>");
        String run = Project.GOAL + "run";
        root.mvn("compile", Project.GOAL + "stage", run)
                .assertFailed("what the POM of library does in the phase process-classes");
        root.mvn("process-classes", Project.GOAL + "stage", run).assertPassed("ran in");
    }

    @Test
    void aDependencyThatIsOnlyUnpackedCounts(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("towns.zip", "one");
        project.dependOn("<groupId>acme</groupId><artifactId>towns</artifactId><version>1</version><type>zip</type>"
                + "<scope>system</scope><systemPath>${project.basedir}/towns.zip</systemPath>");
        project.mvn("verify").assertPassed("1 passed");

        project.write("towns.zip", "two");
        project.mvn("mr:check").assertFailed("The dependency acme:towns:zip has changed since the classes were built");

        project.replace("pom.xml", "<version>1</version><type>", "<version>2</version><type>");

        project.mvn("mr:check").assertFailed("its result is stale");
        project.mvn("mr:run").assertFailed("older than their sources or the POM");
    }
}
