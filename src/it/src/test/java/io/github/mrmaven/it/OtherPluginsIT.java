package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What common plugins and parents do to a build misleads no goal. */
class OtherPluginsIT {
    @Test
    void afterFlattenInitAndWatchTakeTheAuthorsPom(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.addFlatten();
        String bare = project.read("pom.xml")
                .replaceFirst("(?s)<plugin><groupId>io.github.mrmaven</groupId>.*?</plugin>", "");
        assertThat(bare).doesNotContain("<jobs>");
        project.write("pom.xml", bare);

        project.mvn("compile", Project.GOAL + "init").assertPassed("Added the job wordcount");

        assertThat(project.read("pom.xml")).contains("<jobs>");
        try (Watching watch = new Watching(project, "compile", "mr:watch")) {
            assertThat(watch.round()).contains("1 passed");

            project.replace("pom.xml", "WordCount</mainClass>", "Missing</mainClass>");
            assertThat(watch.round()).contains("/pom.xml has changed");
        }
    }

    @Test
    void initBindsNoGoalThatIsManagedAlready(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        String pom = project.read("pom.xml");
        int start = pom.lastIndexOf("<plugin>", pom.indexOf("<artifactId>mr-maven-plugin"));
        String ours = pom.substring(start, pom.indexOf("</plugin>", start)) + "</plugin>";
        String managed =
                ours.replaceFirst("(?s)<jobs>.*</jobs>", "").replace("<execution>", "<execution><id>company</id>");
        project.write(
                "pom.xml",
                pom.replace(ours, "")
                        .replaceFirst("<pluginManagement>\\s*<plugins>", "$0" + Matcher.quoteReplacement(managed)));

        project.mvn("compile", Project.GOAL + "init").assertPassed("Added the job wordcount");

        project.mvn("verify").assertPassed(":check (company)", "1 passed");
    }

    @Test
    void shadeMayWriteItsPomToAnotherFolder(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.dependOn("<groupId>net.jqwik</groupId><artifactId>jqwik-api</artifactId><version>1.9.3</version>");
        project.addPlugin(
                "<plugin><artifactId>maven-shade-plugin</artifactId><version>3.6.2</version><executions><execution><goals><goal>shade</goal></goals><configuration>"
                        + "<dependencyReducedPomLocation>${project.build.directory}/reduced.xml</dependencyReducedPomLocation>"
                        + "</configuration></execution></executions></plugin>");

        project.mvn("verify").assertPassed("1 passed");
        project.mvn("mr:check").assertPassed("1 passed");
    }

    @Test
    void sharedCoverageDataIsNoSource(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp.resolve("job"));
        String file = "${project.basedir}/../target/jacoco.exec";
        project.addPlugin(
                "<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.16</version>"
                        + "<configuration><destFile>" + file + "</destFile><dataFile>" + file
                        + "</dataFile></configuration>"
                        + "<executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions></plugin>");

        project.mvn("verify").assertPassed("1 passed");

        assertThat(temp.resolve("target/jacoco.exec")).isNotEmptyFile();
    }

    /** The word count as a parent's module, with a step that copies a file from beside the parent. */
    private static Project copyingFrom(String rootFolder, Path temp) throws Exception {
        Project root = new Project(temp);
        String parent = "<groupId>io.github.mrmaven.it</groupId><artifactId>root</artifactId><version>1</version>";
        root.write(
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion>" + parent
                        + "<packaging>pom</packaging><modules><module>job</module></modules></project>");
        root.write("schemas/row.txt", "one");
        Project job = Project.wordCount(temp.resolve("job"));
        job.replace("pom.xml", "</modelVersion>", "</modelVersion><parent>" + parent + "</parent>");
        job.replace("pom.xml", "<properties>", "<properties><main.basedir>${project.parent.basedir}</main.basedir>");
        job.addPlugin(
                "<plugin><artifactId>maven-resources-plugin</artifactId><executions><execution><id>schemas</id><phase>generate-resources</phase>"
                        + "<goals><goal>copy-resources</goal></goals><configuration><outputDirectory>target/classes</outputDirectory><resources><resource><directory>"
                        + rootFolder
                        + "/schemas</directory></resource></resources></configuration></execution></executions></plugin>");
        return job;
    }

    @Test
    void aParentsFolderMayComeThroughAProperty(@TempDir Path temp) throws Exception {
        Project job = copyingFrom("${main.basedir}", temp);
        job.mvn("verify").assertPassed("1 passed");
        job.mvn("mr:check").assertPassed("1 passed");

        assertThat(job.read("target/classes/row.txt")).isEqualTo("one");
        job.write("../schemas/row.txt", "two");
        job.mvn("mr:check").assertFailed("the sources changed");
    }

    @Test
    void aJobMayNameItToo(@TempDir Path temp) throws Exception {
        Project job = copyingFrom("${project.basedir}/..", temp);
        job.write("../data/words.txt", "b a b\n");
        job.addJob("shared", "WordCount", Project.args("file://${main.basedir}/data", "@{mr.output}"), "s");
        job.addJob("overridable", "WordCount", Project.args("file://@{main.basedir}/data", "@{mr.output}"), "s");

        job.mvn("verify").assertPassed("3 passed");
    }

    @Test
    void oneThatAPluginSetsMakesNoResultStale(@TempDir Path temp) throws Exception {
        Project job = copyingFrom("${top}", temp);
        job.replace(
                "pom.xml",
                "</plugin><plugin><groupId>io.github.mrmaven",
                "</plugin>"
                        + "<plugin><groupId>org.codehaus.mojo</groupId><artifactId>build-helper-maven-plugin</artifactId><version>3.6.0</version><executions><execution>"
                        + "<goals><goal>rootlocation</goal></goals><configuration><rootLocationProperty>top</rootLocationProperty></configuration></execution></executions></plugin>"
                        + "<plugin><groupId>io.github.mrmaven");

        job.mvn("verify").assertPassed("1 passed");
        job.mvn("mr:check").assertPassed("1 passed");
    }

    @Test
    void thePomMayBeNamedWithDots(@TempDir Path temp) throws Exception {
        Project job = Project.wordCount(temp.resolve("job"));
        job.write("data/words.txt", "b a b\n");
        Path resource = job.write("src/main/resources/site.txt", "one");
        job.addJob("named", "WordCount", Project.args("file://${project.basedir}/data", "@{mr.output}"), "s");

        job.mvn("-f", "./../job/pom.xml", "verify").assertPassed("2 passed");
        job.mvn("mr:check").assertPassed("2 passed");

        Files.delete(resource);
        job.mvn("-f", "./pom.xml", "verify").assertFailed("site.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../config/dev.properties", "schemas/inherited.txt", "schemas/switched.txt"})
    void anInputCountsHoweverThePomGetsToIt(String file, @TempDir Path temp) throws Exception {
        Project job = Project.wordCount(temp.resolve("job"));
        for (String input : List.of("../config/dev.properties", "schemas/inherited.txt", "schemas/switched.txt")) {
            job.write(input, "site=one");
        }
        job.replace("pom.xml", "<build>", "<build><filters><filter>../config/dev.properties</filter></filters>");
        job.replace("pom.xml", "<properties>", "<properties><codegen>generate-resources</codegen>");
        job.addPlugin(
                Project.antTask("${codegen}", "<copy file='schemas/switched.txt' todir='target/classes'/>")
                        .replace(
                                "</executions>",
                                "<execution><id>copy</id><configuration><target><copy file='schemas/inherited.txt' todir='target/classes'/></target></configuration></execution></executions>"));
        job.write(
                "pom.xml",
                job.read("pom.xml")
                        .replaceFirst(
                                "<pluginManagement>\\s*<plugins>",
                                "$0"
                                        + Project.antTask("generate-resources", "")
                                                .replace("<phase>", "<id>copy</id><phase>")));
        job.mvn("verify").assertPassed("1 passed");

        job.write(file, "site=two");
        job.mvn("mr:check").assertFailed("changed");
    }

    @Test
    void aGeneratorMayRunAgainAfterTheCompiler(@TempDir Path temp) throws Exception {
        Project job = Project.wordCount(temp);
        String source = "// Generated by a tool. Do not edit!\nclass Row {}";
        job.write("src/main/java/Row.java", source);
        job.addAntTask("package", "<touch file='src/main/java/Row.java'/>");

        job.mvn("verify").assertPassed("1 passed");
        job.mvn("mr:check").assertPassed("1 passed");
    }
}
