package io.github.mrmaven.it;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Has Maven resolve what only one slow test needs, so that no other build downloads it. */
final class Libraries {
    private Libraries() {}

    /** Each is {@code group:artifact:version}; with a fourth part, a classifier, it comes without dependencies. */
    static List<String> resolve(Path folder, String... artifacts) throws Exception {
        StringBuilder pom = new StringBuilder(
                "<project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><artifactId>resolver</artifactId><version>1</version><dependencies>");
        for (String artifact : artifacts) {
            String[] parts = artifact.split(":", -1);
            pom.append("<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
                            .formatted(parts[0], parts[1], parts[2]))
                    .append(
                            parts.length > 3
                                    ? "<classifier>" + parts[3]
                                            + "</classifier><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
                                    : "")
                    .append("</dependency>");
        }
        Project project = new Project(folder);
        project.write("pom.xml", pom + "</dependencies></project>");
        project.mvn(
                        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                        "-Dmdep.outputFile=classpath.txt")
                .assertPassed();
        return List.of(project.read("classpath.txt").split(File.pathSeparator));
    }
}
