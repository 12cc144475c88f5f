package io.github.mrmaven.it;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A build is never green on results that are not of today's sources and input. */
class StalenessIT {
    private static final String INPUT = "src/test/mr/wordcount/small/input/words.txt";
    private static final String REDUCER = "src/main/java/io/github/mrmaven/cases/wordcount/SumReducer.java";

    @Test
    void resultsAreJudgedByContent(@TempDir Path temp) throws Exception {
        Project first = Project.wordCount(temp.resolve("stage-1"));
        first.write("side.txt", "one");
        first.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><properties><side>${project.basedir}/side.txt</side></properties>");
        // The worker empties its working directory, which must never become the project's.
        first.mvn("post-integration-test", "-DargLine=-Duser.dir=" + first.folder())
                .assertPassed();

        // A later CI stage: another path, and a checkout that is newer than the classes.
        Project project = new Project(Files.move(temp.resolve("stage-1"), temp.resolve("stage-2")));
        project.write(REDUCER, project.read(REDUCER));
        project.mvn("-o", "mr:check", "mr:run", "mr:fetch", "mr:check").assertPassed("1 passed");

        project.write(INPUT, "b a c\n");
        project.mvn("mr:check").assertFailed("its result is stale");
        project.mvn("mr:accept", "-Dmr.only=wordcount")
                .assertFailed("its result is stale", "mvn post-integration-test mr:accept -Dmr.only=wordcount");
        project.write(INPUT, "b a b\n");

        project.replace(REDUCER, "long sum = 0", "long sum = 1");
        project.mvn("mr:check").assertFailed("its result is stale");
        project.replace(REDUCER, "long sum = 1", "long sum = 0");

        project.write("side.txt", "two");
        project.mvn("mr:check").assertFailed("its result is stale");
        project.write("side.txt", "one");

        project.write("target/mr/wordcount/small/output/extra.txt", "");
        project.mvn("mr:check").assertFailed("has changed since it was fetched");

        project.replace(REDUCER, "long sum = 0", "long sum = 1");
        project.mvn("mr:run").assertFailed("older than their sources", "mvn process-classes mr:run");
        project.mvn("mr:check").assertFailed("it has not been run");
    }

    @Tag("matrix")
    @Test
    void stagingFollowsTheInputAndSurvivesDamagedStorage(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        Path extra = project.write("src/test/mr/wordcount/small/input/extra.txt", "gone\n");
        project.mvn("compile", "mr:stage").assertPassed("2 files uploaded");

        Files.delete(extra);
        project.mvn("mr:run").assertFailed("its input has changed since it was staged", "mvn mr:stage");
        project.mvn("verify").assertPassed("0 files uploaded, 1 unchanged, 1 removed", "1 passed");

        Files.writeString(temp.resolve("target/mr-engine/hdfs-data/name/current/VERSION"), "damaged");
        project.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void theRemediesOfABuildOfModulesWork(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        root.write("job/src/test/mr/wordcount/small/expected/part.txt", "a\t5\n");
        String accept = Project.GOAL + "accept";
        root.mvn("install").assertFailed("mvn package " + accept + " -Dmr.only=wordcount/small");

        Project job = new Project(temp.resolve("job"));
        job.mvn("mr:accept").assertPassed("1 golden file changed");
        job.write("src/test/mr/wordcount/small/expected/part.txt", "a\t5\n");
        root.mvn("package", accept, "-Dmr.only=wordcount/small").assertPassed("1 golden file changed");

        root.replace(Project.LIBRARY_SOURCE, "START = 0", "START = 0 + 0");
        root.write("job/src/test/mr/wordcount/small/expected/part.txt", "a\t5\n");
        root.mvn("post-integration-test", accept).assertPassed("1 golden file changed");

        root.replace(
                "library/pom.xml",
                "<build>",
                "<build><resources><resource><directory>conf</directory></resource></resources>");
        root.write("library/conf/new.txt", "");
        root.mvn("verify", "-pl", "job").assertFailed("a jar of library that is older than its sources");
        root.mvn("verify").assertPassed("1 passed");

        root.replace(Project.LIBRARY_SOURCE, "START = 0", "START = 1");
        root.mvn(Project.GOAL + "check").assertFailed("the sources or the POM of another module changed");
    }

    @Test
    void aSaveAfterTheCompilerLeavesNothingForLaterBuilds(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.addAntTask("package", "<replace file='" + REDUCER + "' token='sum = 0' value='sum = 1'/>");
        project.mvn("verify").assertPassed("1 passed");
        project.mvn("mr:check").assertFailed("the sources changed since it ran");
        project.mvn("mr:run").assertFailed("mvn process-classes mr:run");
    }

    @Test
    void norDoesASaveAfterTheResourcesWereCopied(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("src/main/resources/stop.txt", "the");
        project.addAntTask("package", "<replace dir='src/main/resources' token='the' value='a'/>");
        project.mvn("verify").assertPassed("1 passed");
        project.mvn("mr:check").assertFailed("the sources changed since it ran");
    }

    @ParameterizedTest
    @CsvSource({"@{argLine},argLine", "${argLine},argLine", "@{argLine},mr.argLine"})
    void typedOptionsHideNoEditOfThePomsOwn(String mention, String property, @TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("rules.txt", "one");
        project.replace("pom.xml", "<properties>", "<properties><argLine>-Dmode=one</argLine>");
        project.replace(
                "pom.xml", "<jobs>", "<argLine>" + mention + " -Drules=${project.basedir}/rules.txt</argLine><jobs>");
        project.mvn("verify", "-D" + property + "=-Dtyped=1").assertPassed("1 passed");
        project.mvn("mr:check").assertPassed("1 passed");
        project.mvn("mr:check", "-D" + property + "=-Dmode=one").assertFailed("the system properties in argLine");

        project.write("rules.txt", "two");
        project.mvn("mr:check").assertFailed("the system properties in argLine");
        project.write("rules.txt", "one");
        project.replace("pom.xml", "mode=one", "mode=two");
        project.mvn("mr:check").assertFailed("the system properties in argLine");
    }

    @Test
    void filesBelowTheTestsCountWhereTheJobGetsThem(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write("src/test/filters/it.properties", "a=1");
        project.write("src/test/resources/stop.txt", "the");
        project.write("lookup/names.txt", "one");
        project.write("src/main/resources/generated.txt", "same");
        project.replace(
                "pom.xml", "<build>", "<build><filters><filter>src/test/filters/it.properties</filter></filters>");
        project.replace("pom.xml", "<properties>", "<properties><argLine>-Dlookup=${project.basedir}/lookup</argLine>");
        project.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><properties><stop>${project.build.testOutputDirectory}/stop.txt</stop></properties>");
        // As a generator does that writes the same again in every build.
        project.addAntTask("package", "<touch><fileset dir='src/main/resources'/></touch>");
        project.mvn("verify").assertPassed("1 passed");
        project.mvn("mr:check").assertPassed("1 passed");

        project.write("src/test/resources/stop.txt", "a");
        project.mvn("mr:check")
                .assertFailed("target/test-classes/stop.txt is older than the test resource", "mvn verify");
        project.mvn("verify").assertPassed("1 passed");
        project.write("src/test/filters/it.properties", "a=2");
        project.write("lookup/names.txt", "two");
        project.mvn("mr:check").assertFailed("the sources and the system properties in argLine");
    }

    @Test
    void aStepInTestScopeIsHeldToAllThatItIsBuiltFrom(@TempDir Path temp) throws Exception {
        Project root = Project.withLibraryModule(temp);
        String generator = "library/src/test/java/library/Words.java";
        root.write(generator, "package library; public class Words {}");
        root.replace(
                "library/pom.xml",
                "<build>",
                "<build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><executions><execution>"
                        + "<goals><goal>test-jar</goal></goals></execution></executions></plugin></plugins>");
        String library = Pattern.compile("<dependency>.*?</version>")
                .matcher(root.read("job/pom.xml"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        root.replace(
                "job/pom.xml", library, library + "<type>test-jar</type><scope>test</scope></dependency>" + library);
        root.replace(
                "job/pom.xml",
                "<mainClass>",
                "<steps><step><classpathScope>test</classpathScope>" + Project.args("@{mr.input}", "@{mr.output}")
                        + "<mainClass>");
        root.replace("job/pom.xml", "</mainClass>", "</mainClass></step></steps>");
        root.replace(
                "job/pom.xml",
                "<build>",
                "<build><testResources><testResource><directory>src/test/resources</directory><filtering>true</filtering></testResource>"
                        + "<testResource><directory>src/test/mr</directory></testResource></testResources>");
        root.write("job/src/test/resources/.env", "${year}");
        root.mvn("install", "-Dyear=1").assertPassed("1 passed");
        String check = Project.GOAL + "check";
        Project job = new Project(temp.resolve("job"));
        job.write("src/test/mr/wordcount/small/expected/part.txt", "b\t2\na\t1\n");
        job.mvn("mr:check", "-Dyear=1").assertPassed("1 passed");

        job.mvn("mr:check", "-Dyear=2").assertFailed("the test sources or classes changed");
        root.write("job/src/test/resources/.env", "${year}!");
        root.write(generator, "package library; public class Words { int more; }");
        root.mvn(check, "-Dyear=1").assertFailed("the test sources or classes", "a module in test scope");
        root.write("job/src/test/resources/.env", "${year}");
        root.mvn("verify", "-pl", "job", "-Dyear=1").assertFailed("a jar of library that is older than its sources");

        job.replace(REDUCER, "long sum = ", "long sum = 0 + ");
        job.mvn("compile", "mr:run", "-Dyear=1")
                .assertFailed("The classes in target/test-classes are", "mvn process-test-classes mr:run");
        job.mvn("process-test-classes", "mr:run", "mr:fetch", "mr:check", "-Dyear=1")
                .assertPassed("1 passed");
        job.write("src/main/resources/new.txt", "");
        job.mvn("compile", "mr:run", "-Dyear=1").assertPassed();
    }

    @Test
    void aCopyThatAnotherPluginMadeOfAFileThatIsGoneIsNamed(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.addAntTask("process-resources", "<copy todir='target/classes'><fileset dir='side'/></copy>");
        Path resource = project.write("side/lists/stop.txt", "the");
        project.mvn("verify").assertPassed("1 passed");

        Files.move(resource, resource.resolveSibling("stop-words.txt"));

        project.mvn("verify").assertFailed("target/classes/lists/stop.txt is the copy of a resource that is gone");
    }

    @Test
    void theCopyOfADeletedResourceIsNamedUntilACleanBuild(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        Path resource = project.write("src/main/resources/stop.txt", "the");

        project.mvn("verify").assertPassed("1 passed");

        Files.move(resource, resource.resolveSibling("stop-words.txt"));
        project.mvn("verify")
                .assertFailed("target/classes/stop.txt is the copy of a resource that is gone", "mvn clean");
        project.mvn("mr:check").assertFailed("target/classes/stop.txt is the copy");
        project.mvn("clean", "verify").assertPassed("1 passed");

        project.addAntTask("package", "<copy file='made/stop-words.txt' todir='target/classes' overwrite='true'/>");
        Files.move(temp.resolve("src/main/resources"), temp.resolve("made"));
        project.mvn("verify").assertPassed("1 passed");
    }

    @Test
    void anInputThatIsSavedWhileItIsStagedIsNotTakenForTheOldOne(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        Path input = project.write(INPUT, "old\n");
        Path saved = project.write("saved.txt", "new\n");
        // The type is loaded when the input has been fingerprinted and opened, and not yet read.
        project.write("src/main/java/Editor.java", """
        import java.nio.file.*;
        public class Editor extends org.apache.hadoop.io.Text {
            static {
                try {
                    Files.write(Path.of("%1$s"), Files.readAllBytes(Path.of("%2$s")));
                    Files.delete(Path.of("%2$s"));
                } catch (java.io.IOException savedBefore) {}
            }
            public static Editor valueOf(String text) { return new Editor(); }
        }""".formatted(input, saved));
        project.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass><inputs><input><from>words.txt</from><to>@{mr.input}/words</to><keyClass>org.apache.hadoop.io.NullWritable</keyClass><valueClass>Editor</valueClass></input></inputs>");

        project.core("compile", "mr:stage").assertFailed("words.txt was changed during the build. Build again");

        project.write(INPUT, "old\n");
        project.core("mr:stage").assertPassed("1 file uploaded");
    }
}
