package io.github.mrmaven.it;

import java.io.IOException;

/** A module without sources that shades the library of {@link Project#withLibraryModule} for the job. */
final class ShadedModule {
    private ShadedModule() {}

    /** The sums then start at what a method of the library returns. */
    static Project addTo(Project root) throws IOException {
        String pom = root.read("library/pom.xml");
        String library = pom.substring(pom.indexOf("<groupId>"), pom.indexOf("</version>")) + "</version>";
        Project shaded = new Project(root.folder().resolve("shaded"));
        // This jar plugin leaves a jar alone that is newer than its files.
        shaded.write(
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion>" + library.replace("library", "shaded")
                        + "<dependencies><dependency>" + library + "</dependency></dependencies><build><plugins>"
                        + "<plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.1</version></plugin>"
                        + "<plugin><artifactId>maven-shade-plugin</artifactId><version>3.6.2</version><executions><execution><goals><goal>shade</goal></goals>"
                        + "<configuration><createDependencyReducedPom>false</createDependencyReducedPom></configuration></execution></executions></plugin>"
                        + "</plugins></build></project>");
        root.replace("pom.xml", "</modules>", "<module>shaded</module></modules>");
        root.replace("job/pom.xml", "<artifactId>library<", "<artifactId>shaded<");
        root.replace(Project.LIBRARY_SOURCE, "final int START = 0;", "int start() { return 0; }");
        root.replace("job/src/main/java/io/github/mrmaven/cases/wordcount/SumReducer.java", "START", "start()");
        return shaded;
    }
}
