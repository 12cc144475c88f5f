package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A selection and a printed command reach what they name, whatever the modules, profiles and options. */
class PrintedCommandsIT {
    private static final String GOLDEN = "src/test/mr/wordcount/small/expected/part.txt";
    private static final String RERUN = "Rerun: ";
    private static final String ACCEPT = "If the output is right: ";

    @Test
    void aPrintedCommandKeepsTheTypedProfilesAndPom(@TempDir Path folder) throws Exception {
        Project outside = new Project(folder);
        Project project = Project.wordCount(folder.resolve("job"));
        project.write(GOLDEN, "a\t9\n");
        bindInProfile(project, "<activation><property><name>stage</name><value>ci</value></property></activation>");
        project.replace("pom.xml", "</profiles>", "<profile><id>docs</id></profile></profiles>");
        outside.write(
                "settings.xml",
                "<settings><profiles><profile><id>mine</id></profile></profiles>"
                        + "<activeProfiles><activeProfile>mine</activeProfile></activeProfiles></settings>");

        String[] byName = printed(RERUN, project.mvn("verify", "-Pit,!docs", "-s", "../settings.xml"));
        assertThat(byName).contains("-Pit,-docs");
        project.mvn(byName).assertFailed("- a→9");
        outside.mvn(printed(RERUN, outside.mvn("verify", "-f", "job", "-Dstage=ci")))
                .assertFailed("- a→9");
    }

    @Test
    void aPrintedCommandKeepsWhatWasTypedAndNotWhatMavenAddsItself(@TempDir Path folder) throws Exception {
        Project project = Project.wordCount(folder);
        project.write(GOLDEN, "a\t9\n");
        project.replace("pom.xml", "<properties>", "<properties><skipITs>true</skipITs><revision>1</revision>");
        project.write("pom.xml", project.read("pom.xml").replaceFirst("<version>.*?<", "<version>\\${revision}<"));
        project.replace(
                "pom.xml", "</mainClass>", "</mainClass><properties><a>${team}</a><b>${place}</b></properties>");
        project.write(".mvn/maven.config", "-Dteam=red\n");
        project.write(
                "ci.xml",
                "<settings><profiles><profile><id>ci</id><activation><property><name>env</name><value>ci</value></property></activation>"
                        + "<properties><place>north</place></properties></profile></profiles></settings>");

        Project.Outcome build = project.mvn("verify", "-s", "ci.xml", "-Denv=ci", "-DskipITs=false", "-Drevision=2");
        assertThat(printed(RERUN, build))
                .containsExactly(
                        "verify",
                        "-Dmr.only=wordcount/small",
                        "-Denv=ci",
                        "-Drevision=2",
                        "-DskipITs=false",
                        "-s",
                        "ci.xml");
        project.mvn(printed(ACCEPT, build)).assertPassed("updated");
    }

    @Test
    void aRerunRunsTheScenarioWhereVerifyWouldNot(@TempDir Path folder) throws Exception {
        Project project = Project.wordCount(folder);
        project.write(GOLDEN, "a\t9\n");
        bindInProfile(project, "");

        Project.Outcome typed = project.mvn("package", "mr:stage", "mr:run", "mr:fetch", "mr:check", "-DskipTests");
        project.mvn(printed(RERUN, typed)).assertFailed("- a→9");
        project.mvn(printed("in one build:", project.mvn("clean", "package", "mr:accept")))
                .assertPassed("updated");
    }

    @Test
    void aPrintedCommandKeepsAManagedVersionAndWhatAnotherModuleUses(@TempDir Path folder) throws Exception {
        Project root = Project.withLibraryModule(folder);
        root.write("job/" + GOLDEN, "a\t9\n");
        root.replace("library/pom.xml", "<properties>", "<properties><title>${edition}</title>");
        root.replace("job/pom.xml", "<version>5.14.4<", "<version>${testing}<");
        root.replace("job/pom.xml", "<version>${hadoop.version}</version>", "");
        root.replace(
                "job/pom.xml",
                "<build>",
                "<dependencyManagement><dependencies><dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId>"
                        + "<version>${client}</version></dependency></dependencies></dependencyManagement><build>");

        assertThat(printed(
                        RERUN,
                        root.mvn("verify", "-Dclient=3.5.0", "-Dedition=first", "-Dtesting=5.14.4", "-Dunused=x")))
                .contains("-Dclient=3.5.0", "-Dtesting=5.14.4", "'-Dedition=***'")
                .noneMatch(argument -> argument.contains("unused"));
    }

    @Test
    void theCleanThatIsAdvisedHasTheProfile(@TempDir Path folder) throws Exception {
        Project project = Project.wordCount(folder);
        project.replace(
                "pom.xml",
                "</project>",
                "<profiles><profile><id>ci</id><build><directory>out</directory></build></profile></profiles></project>");
        Path resource = project.write("src/main/resources/gone.txt", "x");
        project.mvn("verify", "-Pci").assertPassed("1 passed");
        Files.delete(resource);

        project.mvn(printed("won't have it. Run:", project.mvn("verify", "-Pci")))
                .assertPassed();
        project.mvn("verify", "-Pci").assertPassed("1 passed");
    }

    @Test
    void theStepsAfterASampleAreAboutItAlone(@TempDir Path folder) throws Exception {
        Project project = Project.wordCount(folder);
        project.write("real.txt", "some words\n");

        project.mvn("package", "mr:sample", "-Dmr.input=real.txt", "-Dmr.scenario=real")
                .assertPassed(
                        "run mvn verify -Dmr.only=wordcount/real,", "run mvn mr:accept -Dmr.only=wordcount/real\n");
    }

    @Test
    void soAreTheStepsAfterAnotherJobIsAdded(@TempDir Path folder) throws Exception {
        Project.wordCount(folder)
                .with("Sales")
                .mvn("compile", "mr:init", "-Dmr.driver=Sales")
                .assertPassed("Next: mvn verify -Dmr.only=sales,", "mvn mr:accept -Dmr.only=sales\n");
    }

    @Test
    void aPrintedAcceptLeavesTheScenarioOfAModuleThatItBuildsAlone(@TempDir Path folder) throws Exception {
        Project root = Project.withLibraryModule(folder);
        Project tests = root.addTestModule();
        root.write("job/" + GOLDEN, "a\t9\n");
        tests.write(GOLDEN, "a\t8\n");

        String log = root.mvn("verify", "-Dmaven.test.failure.ignore").log();
        root.mvn(printed(ACCEPT, new Project.Outcome(1, log.substring(log.indexOf("Building tests")))))
                .assertPassed();
        assertThat(tests.read(GOLDEN)).isEqualTo("a\t1\nb\t2\n");
        assertThat(root.read("job/" + GOLDEN)).isEqualTo("a\t9\n");
    }

    @Test
    void aPrintedAcceptLeavesAnotherModulesScenarioOfThatNameAlone(@TempDir Path folder) throws Exception {
        Project root = Project.withLibraryModule(folder);
        Project other = Project.wordCount(folder.resolve("other"));
        other.replace("pom.xml", "<artifactId>wordcount<", "<artifactId>other<");
        root.replace("pom.xml", "</modules>", "<module>other</module></modules>");
        other.write(GOLDEN, "a\t8\n");
        root.write("job/" + GOLDEN, "a\t9\n");
        String[] ofOther = printed(ACCEPT, root.mvn("verify", "-pl", "other"));

        root.mvn(printed(ACCEPT, root.mvn("verify"))).assertPassed();
        assertThat(root.read("job/" + GOLDEN)).isEqualTo("a\t1\nb\t2\n");
        assertThat(other.read(GOLDEN)).isEqualTo("a\t8\n");

        assertThat(ofOther).containsExactly("mr:accept", "-Dmr.only=wordcount/small", "-pl", ":other");
        root.mvn(ofOther).assertPassed();
        assertThat(other.read(GOLDEN)).isEqualTo("a\t1\nb\t2\n");
    }

    @Test
    void aScenarioOfAModuleThatDoesNotRunThePluginCannotBeSelected(@TempDir Path folder) throws Exception {
        Project root = Project.withLibraryModule(folder);
        Project other = Project.wordCount(folder.resolve("other"));
        other.replace("pom.xml", "<artifactId>wordcount<", "<artifactId>other<");
        other.write("src/test/mr/wordcount/late/input/words.txt", "c\n");
        other.write("src/test/mr/wordcount/late/expected/part.txt", "c\t1\n");
        bindInProfile(other, "");
        root.replace("pom.xml", "</modules>", "<module>other</module></modules>");

        root.mvn("verify", "-Dmr.only=wordcount/late").assertFailed("'wordcount/late' is in the module other", "-P");
        root.mvn("verify", "-Dmr.only=wordcount/late", "-Pit").assertPassed("1 passed");
    }

    /** Moves the plugin's execution to the profile {@code it}. */
    private static void bindInProfile(Project project, String activation) throws IOException {
        String pom = project.read("pom.xml");
        String executions = pom.substring(pom.indexOf("<executions>"), pom.indexOf("</executions>")) + "</executions>";
        project.replace("pom.xml", executions, "");
        project.replace(
                "pom.xml",
                "</project>",
                "<profiles><profile><id>it</id>" + activation
                        + "<build><plugins><plugin><groupId>io.github.mrmaven</groupId><artifactId>mr-maven-plugin</artifactId>"
                        + executions + "</plugin></plugins></build></profile></profiles></project>");
    }

    private static String[] printed(String label, Project.Outcome build) {
        Matcher command = Pattern.compile(label + " *mvn (.*)")
                .matcher(build.assertFailed(label).log());
        assertThat(command.find()).as(build.log()).isTrue();
        return command.group(1).replace(" -> [Help 1]", "").split(" ");
    }
}
