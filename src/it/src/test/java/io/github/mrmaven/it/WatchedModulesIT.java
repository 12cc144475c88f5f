package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** mr:watch gives each module of a build what mvn verify gives it. */
class WatchedModulesIT {
    private static final String REDUCER = "src/main/java/io/github/mrmaven/cases/wordcount/SumReducer.java";

    private Project root;
    private Project job;

    @BeforeEach
    void makeProject(@TempDir Path temp) throws IOException {
        root = Project.withLibraryModule(temp);
        job = new Project(temp.resolve("job"));
    }

    private void dependOnLibrary(String artifact) throws IOException {
        String pom = root.read("library/pom.xml");
        String library = pom.substring(pom.indexOf("<groupId>"), pom.indexOf("</version>")) + "</version>";
        job.dependOn(library + artifact);
    }

    private void addToLibrary(String plugin) throws IOException {
        root.replace("library/pom.xml", "<build>", "<build><plugins>" + plugin + "</plugins>");
    }

    @Test
    void anAttachedArchiveIsBuiltAgainAfterASave() throws Exception {
        root.write("library/src/main/resources/start.txt", "");
        addToLibrary(Project.antTask(
                "package",
                "<delete file='target/data.zip'/><zip destfile='target/data.zip' basedir='src/main/resources'/>"
                        + "<attachartifact file='${project.build.directory}/data.zip' type='zip' classifier='data'/>"));
        dependOnLibrary("<type>zip</type><classifier>data</classifier>");
        job.addAntTask(
                "generate-resources",
                "<unzip src='${io.github.mrmaven.cases:library:zip:data}' dest='${project.build.outputDirectory}'/>");
        job.replace(REDUCER, "library.Sums.START", "getClass().getResourceAsStream(\"/start.txt\").available()");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");

            root.write("library/src/main/resources/start.txt", "1");
            assertThat(watch.round()).contains("+ a→3");
        }
    }

    @Test
    void aModuleIsUsedAsItsJar() throws Exception {
        root.write("library/src/main/resources/left-out.txt", "");
        addToLibrary("<plugin><artifactId>maven-jar-plugin</artifactId><configuration>"
                + "<excludes><exclude>left-out.txt</exclude></excludes></configuration></plugin>");
        job.replace(REDUCER, "library.Sums.START", "getClass().getResourceAsStream(\"/left-out.txt\").available()");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("NullPointerException").doesNotContain("1 passed");
        }
    }

    @Test
    void whatOneRoundAttachedIsNoDuplicateInTheNext() throws Exception {
        addToLibrary("<plugin><artifactId>maven-source-plugin</artifactId><version>3.3.1</version>"
                + "<executions><execution><goals><goal>jar</goal></goals></execution></executions></plugin>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");

            root.replace(Project.LIBRARY_SOURCE, "= 0", "= 1");
            assertThat(watch.round()).contains("+ a→3");
        }
    }

    @Test
    void aPluginReadsTodaysJarThroughAUrl() throws Exception {
        root.write("library/src/main/resources/start.txt", "0");
        root.write("library/src/main/java/library/Generator.java", """
                package library;
                public class Generator {
                    public static void main(String[] args) throws Exception {
                        try (java.io.InputStream in = Generator.class.getResource("/start.txt").openStream()) {
                            System.out.println("generated from " + (char) in.read());
                        }
                    }
                }
                """);
        job.addPlugin("<plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId>"
                + "<version>3.6.4</version><executions><execution><phase>generate-resources</phase>"
                + "<goals><goal>java</goal></goals><configuration><mainClass>library.Generator</mainClass>"
                + "</configuration></execution></executions></plugin>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("generated from 0");

            root.write("library/src/main/resources/start.txt", "1");
            assertThat(watch.round()).contains("generated from 1");
        }
    }

    @Test
    void whatIsInstalledAndDecidesTheDependenciesAsksForARestart() throws Exception {
        String pom = root.read("pom.xml");
        String parent = pom.substring(pom.indexOf("<groupId>"), pom.indexOf("<packaging>"));
        String company = parent.replace(">root<", ">company<");
        String bom = parent.replace(">root<", ">bom<");
        String onlyInTheCheckout = parent.replace(">root<", ">uninstalled<");
        String ranged = "<groupId>io.github.mrmaven.cases</groupId><artifactId>a" + System.nanoTime() + "</artifactId>";
        root.replace("library/pom.xml", "</modelVersion>", "</modelVersion><parent>" + parent + "</parent>");
        install("company", company);
        install("bom", "<parent>" + company + "<relativePath/></parent>" + bom);
        install("ranged", ranged + "<version>1.0</version>");
        root.write(
                "own/pom.xml",
                pomOf(onlyInTheCheckout + "<dependencyManagement><dependencies><dependency>" + bom
                        + "<type>pom</type><scope>import</scope></dependency></dependencies></dependencyManagement>"));
        job.replace(
                "pom.xml",
                "</modelVersion>",
                "</modelVersion><parent>" + onlyInTheCheckout + "<relativePath>../own</relativePath></parent>");
        job.dependOn(ranged + "<version>[1,2)</version><type>pom</type>");
        root.mvn("install", "-pl", "library", "-am").assertPassed();
        // The message names the first of the changed files.
        try (Watching watch = new Watching(job, "compile", "mr:watch")) {
            assertThat(watch.round()).contains("1 passed");

            root.replace("pom.xml", "</modules>", "</modules><properties><util.version>2</util.version></properties>");
            root.mvn("install", "-N").assertPassed();
            assertThat(watch.round())
                    .containsPattern("root-.*\\.pom has changed.*restart")
                    .doesNotContain("passed");

            install("company", company + "<properties><util.version>2</util.version></properties>");
            assertThat(watch.round()).containsPattern("company-.*\\.pom has changed.*restart");

            install("ranged", ranged + "<version>1.1</version>");
            assertThat(watch.round()).containsPattern("maven-metadata-local.xml has changed.*restart");
        }
    }

    @Test
    void aLibraryThatIsInstalledTooLateAsksForARestart() throws Exception {
        try (Watching watch = new Watching(job, "--offline", "mr:watch")) {
            assertThat(watch.round()).contains("Could not resolve");

            root.mvn("install", "-pl", "library").assertPassed();

            assertThat(watch.type("")).containsPattern("library-.*\\.pom has changed.*restart");
        }
    }

    private void install(String folder, String elements) throws Exception {
        root.write(folder + "/pom.xml", pomOf(elements));
        root.mvn("install", "-f", folder).assertPassed();
    }

    private static String pomOf(String elements) {
        return "<project><modelVersion>4.0.0</modelVersion><packaging>pom</packaging>" + elements + "</project>";
    }

    @Test
    void aTestJarIsThereForAPluginThatResolvesIt() throws Exception {
        root.write("library/src/test/java/library/Helper.java", "package library; class Helper {}");
        addToLibrary(
                "<plugin><artifactId>maven-jar-plugin</artifactId><executions><execution><goals><goal>test-jar</goal></goals></execution></executions></plugin>");
        dependOnLibrary("<type>test-jar</type><scope>test</scope>");
        job.addAntTask("generate-resources", "<echo>early</echo>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");
        }
    }

    @Test
    void aModuleThatOnlyShadesIsBuiltAgain() throws Exception {
        Project shaded = ShadedModule.addTo(root);
        shaded.replace(
                "pom.xml",
                "3.4.1</version>",
                "3.4.1</version><configuration><outputDirectory>target/dist</outputDirectory></configuration>");
        shaded.replace(
                "pom.xml",
                "</plugins></build>",
                "<plugin><artifactId>maven-dependency-plugin</artifactId><version>3.6.1</version>"
                        + "<executions><execution><phase>prepare-package</phase><goals><goal>copy-dependencies</goal></goals></execution></executions></plugin></plugins></build>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");

            root.replace(Project.LIBRARY_SOURCE, "return 0", "return 1");
            assertThat(watch.round()).contains("+ a→3");
        }
    }

    @Test
    void aModuleThatIsUnpackedIsPackagedFirst() throws Exception {
        job.addPlugin(
                "<plugin><artifactId>maven-dependency-plugin</artifactId><version>3.6.1</version><executions><execution><phase>generate-resources</phase>"
                        + "<goals><goal>unpack-dependencies</goal></goals><configuration><includeArtifactIds>library</includeArtifactIds></configuration></execution></executions></plugin>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");
        }
    }

    @Test
    void eachModuleDecidesWhetherItIsSkipped() throws Exception {
        root.replace("pom.xml", "</modules>", "</modules><properties><mr.skip>true</mr.skip></properties>");
        try (Watching watch = new Watching(root, Project.GOAL + "watch")) {
            assertThat(watch.round()).contains("1 passed");
        }
        root.mvn(Project.GOAL + "watch", "-Dmr.skip").assertPassed("Scenarios are skipped.");
    }
}
