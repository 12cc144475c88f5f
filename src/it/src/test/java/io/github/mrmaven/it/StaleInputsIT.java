package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A result is stale after a change to anything that the job is given or built from, and after no other. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StaleInputsIT {
    private Project project;

    @BeforeAll
    void build(@TempDir Path temp) throws Exception {
        project = Project.wordCount(temp.resolve("project"));
        project.write(
                "conf/app.properties", "most=${most}\nleast=${least}\nmin=${min}\nbuilt=${stamp}\nby=${env.STAGE}\n");
        project.write("schemas/user.avsc", "one");
        project.write(".git/HEAD", "one");
        project.environment().put("STAGE", "first");
        project.replace(
                "pom.xml",
                "<artifactId>maven-resources-plugin</artifactId>",
                "<artifactId>maven-resources-plugin</artifactId>"
                        + "<configuration><schemaDirectory>${maven.multiModuleProjectDirectory}/schemas</schemaDirectory><dotGitDirectory>.git</dotGitDirectory></configuration>"
                        + "<executions><execution><id>default-resources</id></execution></executions>");
        project.write("conf/.hidden", "one");
        project.write("src/main/filters/dev.properties", "site=dev");
        project.write("src/main/filters/prod.properties", "site=prod");
        project.write("lookup/towns/list.txt", "one");
        project.write("../outside/list.txt", "one");
        project.write("../stop-en.txt", "one");
        project.write("../data/towns.txt", "one");
        project.write("../data/" + System.getProperty("user.name") + "/own.txt", "one");
        project.write("../data/typed.txt", "one");
        project.write("../data/outer.txt", "one");
        project.write("../data/set.txt", "one");
        project.write("../data/unset.txt", "one");
        project.write("../data/empty.txt", "one");
        project.write("../data/nested.txt", "one");
        project.environment().put("EMPTY", "");
        project.write("../sibling/rules/first.rule", "one");
        project.environment().put("DATA", temp + "/data");
        project.write(
                "src/test/mr/wordcount/small/scenario.properties",
                "conf.top=" + temp + "\nconf.towns=${top}/data/towns.txt\nconf.own=${top}/data/${user.name}/own.txt"
                        + "\nconf.typed=${data}/data/typed.txt\nconf.outer=${env.DATA}/outer.txt\nconf.rules=${top}/*/rules/*.rule"
                        + "\nconf.set=${env.DATA-/none}/set.txt\nconf.unset=${top}/${env.UNSET-data}/unset.txt"
                        + "\nconf.empty=${top}/${env.EMPTY:-data}/empty.txt\nconf.nested=${env.UNSET:-${top}/data}/nested.txt");
        project.write(".mvn/jvm.config", "-Dmost=one -Dleast=one");
        project.write(
                "src/main/java/com/acme/maven/Helper.java", "package com.acme.maven; class Helper { String one; }");
        writeJar("one");
        project.replace(
                "pom.xml",
                "<properties>",
                "<properties><tier>dev</tier><min>one</min><least>none</least><stamp>${maven.build.timestamp}</stamp><argLine>-Dmode=one</argLine>");
        project.replace(
                "pom.xml",
                "<build>",
                "<build><filters><filter>src/main/filters/${tier}.properties</filter></filters>"
                        + "<resources><resource><directory>conf</directory><filtering>true</filtering></resource></resources>");
        project.dependOn("<groupId>acme</groupId><artifactId>local</artifactId><version>1</version>"
                + "<scope>system</scope><systemPath>${project.basedir}/local.jar</systemPath>");
        project.replace(
                "pom.xml",
                "</mainClass>",
                "</mainClass>"
                        + Project.args(
                                "-Dlookup=${project.basedir}/lookup",
                                "-Dfar=" + temp.resolve("outside").toUri() + "*.txt",
                                "-Dstop=${project.basedir}/../stop-*.txt",
                                "-D",
                                "data=" + temp,
                                "@{mr.input}",
                                "@{mr.output}"));
        project.mvn("verify").assertPassed("1 passed");
    }

    private void writeJar(String text) throws IOException {
        try (java.util.jar.JarOutputStream jar = new java.util.jar.JarOutputStream(
                Files.newOutputStream(project.folder().resolve("local.jar")))) {
            jar.putNextEntry(new java.util.jar.JarEntry(text));
        }
    }

    /** Makes the edit, runs the goals, and takes the edit back. */
    private Project.Outcome after(String file, String old, String replacement, String... goals) throws Exception {
        byte[] before = Files.readAllBytes(project.folder().resolve(file));
        try {
            project.write(
                    file,
                    new String(before, ISO_8859_1).replace(old, replacement).getBytes(ISO_8859_1));
            return project.mvn(goals);
        } finally {
            project.write(file, before);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "pom.xml, <min>one, <min>two, the property min",
        "pom.xml, mode=one, mode=two, the system properties",
        "pom.xml, release>17, release>11, the POM",
        "local.jar, one, two, the dependencies",
        "conf/.hidden, one, two, the sources",
        "schemas/user.avsc, one, two, the sources",
        "lookup/towns/list.txt, one, two, lookup",
        "../outside/list.txt, one, two, outside",
        "../stop-en.txt, one, two, stop-en.txt",
        "../data/typed.txt, one, two, typed.txt",
        "../data/outer.txt, one, two, outer.txt",
        "../data/set.txt, one, two, set.txt",
        "../data/unset.txt, one, two, unset.txt",
        "../data/empty.txt, one, two, empty.txt",
        "../data/nested.txt, one, two, nested.txt",
        "../sibling/rules/first.rule, one, two, first.rule",
        "../data/towns.txt, one, two, towns.txt",
        ".mvn/jvm.config, most=one, most=two, the property most",
        ".mvn/jvm.config, least=one, least=two, the property least",
        "target/classes/com/acme/maven/Helper.class, one, two, the classes",
        "src/test/mr/wordcount/small/input/words.txt, a, c, the input"
    })
    void aChangeIsNamed(String file, String old, String replacement, String what) throws Exception {
        assertThat(after(file, old, replacement, "mr:check")
                        .assertFailed("its result is stale")
                        .log())
                .containsPattern("stale: .*" + what);
    }

    @Test
    void aFileNamedAfterTheUserCounts() throws Exception {
        after("../data/" + System.getProperty("user.name") + "/own.txt", "one", "two", "mr:check")
                .assertFailed("its result is stale", "own.txt");
    }

    @Test
    void anotherFilterCounts() throws Exception {
        project.mvn("mr:check", "-Dtier=prod").assertFailed("its result is stale");
    }

    @Test
    void aTypedPropertyCountsToo() throws Exception {
        project.mvn("mr:check", "-Dmin=two").assertFailed("its result is stale", "the property min");
    }

    @Test
    void rulesNotesAndTheClockDoNot() throws Exception {
        project.write("README.md", "new");
        project.write("../sibling/target/build.log", "new");
        project.write(".git/HEAD", "two");
        project.environment().put("STAGE", "second");
        after(
                        "pom.xml",
                        "</mainClass>",
                        "</mainClass><!-- note --><outputs><output><order>exact</order></output></outputs>",
                        "mr:check",
                        "-Dmr.argLine=-Xmx300m")
                .assertPassed("1 passed");
    }

    @Test
    void runRefusesClassesThatWereBuiltFromAnotherPom(@TempDir Path temp) throws Exception {
        FileUtils.copyDirectory(project.folder().toFile(), temp.toFile());
        Project copy = new Project(temp);
        copy.replace("pom.xml", "<min>one", "<min>two");

        copy.mvn("mr:run", "mr:fetch", "mr:check").assertFailed("mvn process-classes mr:run");
        copy.mvn("compile", "mr:run", "mr:fetch", "mr:check").assertPassed("1 passed");
        copy.replace("pom.xml", "release>17", "release>11");
        copy.mvn("mr:run").assertFailed("mvn process-classes mr:run");
    }

    @Test
    void whatAnEarlierScenarioWroteIsInputToTheNext(@TempDir Path temp) throws Exception {
        Project two = Project.wordCount(temp).with("Quirks");
        Path model = temp.resolve("target/models/model.txt");
        two.addJob("train", "Quirks$ExtraFile", Project.args("@{mr.input}", "@{mr.output}", "file://" + model), "s");
        two.addJob(
                "use",
                "Quirks$ExtraFile",
                Project.args(
                        "@{mr.input}",
                        "@{mr.output}",
                        "file://" + model.resolveSibling("used.log"),
                        model.getParent().toString()),
                "s");
        two.core("verify").assertPassed("3 passed");
        two.core("mr:check").assertPassed("3 passed");

        Files.writeString(model, "trained again");

        two.core("mr:check").assertFailed("use/s: its result is stale: target/models", "2 passed");
    }

    @Test
    void anotherResourceFolderCountsAndAFlattenedPomDoesNot(@TempDir Path temp) throws Exception {
        Project flat = Project.wordCount(temp);
        flat.write("src/main/env/dev/app.properties", "site=dev");
        flat.write("src/main/env/prod/app.properties", "site=prod");
        flat.replace(
                "pom.xml",
                "<build>",
                "<build><resources><resource><directory>src/main/env/${tier}</directory></resource></resources>");
        flat.addFlatten();
        flat.mvn("verify", "-Dtier=dev").assertPassed("1 passed");

        flat.mvn("mr:check", "-Dtier=dev").assertPassed("1 passed");
        flat.mvn("mr:check", "-Dtier=prod").assertFailed("its result is stale");
    }

    @Test
    void anOutputHidesNoInputOfTheSameName(@TempDir Path temp) throws Exception {
        Project own = Project.wordCount(temp.resolve("project")).with("Handover");
        Path given = own.write("../given/words.txt", "one");
        Path made = own.write("../made/words.txt", "old");
        own.addJob(
                "both",
                "Handover",
                Project.args("@{mr.input}", "@{mr.output}", made.toString(), given.toString()),
                "s");
        own.core("verify").assertPassed("2 passed");
        Files.writeString(made, "an output may change");
        own.core("mr:check").assertPassed("2 passed");

        Files.writeString(given, "two");
        own.core("mr:check").assertFailed("its result is stale", "words.txt");
    }
}
