package io.github.mrmaven.maven;

import io.github.mrmaven.text.Words;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;

/** The jar plugin may take a shaded jar for its own and leave it. Shade then starts from that, and keeps its classes. */
record ShadedJar(MavenProject module, File jar, PluginXml xml) {
    /** The time of the jar that Shade started from, or 0. */
    private long started() {
        return new File(jar.getParent(), "original-" + jar.getName()).lastModified();
    }

    /** True if a module of this Maven run has shaded it. */
    boolean isOfThisBuild() {
        return started() > 0 && jar.isFile() && xml.session().getProjects().contains(module);
    }

    boolean isMadeAfresh() {
        return started() >= xml.session().getStartTime().toInstant().toEpochMilli();
    }

    List<String> warnings() throws IOException {
        return lastChanges().entrySet().stream()
                .filter(change -> change.getValue() > started())
                .limit(1)
                .map(change -> "The jar of " + module.getArtifactId()
                        + " was shaded from an earlier one, and may hold old classes of " + change.getKey()
                        + ". Run mvn clean or, once and for all, give its maven-jar-plugin"
                        + Words.pasteable(" <forceCreation>true</forceCreation>."))
                .toList();
    }

    /** Of what is in the jar. */
    private Map<String, Long> lastChanges() throws IOException {
        Map<String, Long> changes = new TreeMap<>();
        // A parent may have raised a version.
        changes.put("libraries", UsedModule.lastSaveOfPoms(module, xml));
        try (ZipFile entries = new ZipFile(jar)) {
            for (Artifact library : xml.project().getArtifacts()) {
                if (library.isSnapshot()
                        && library.getFile() != null
                        && !library.getFile().equals(jar)
                        && holds(entries, library)) {
                    changes.put(library.getArtifactId(), library.getFile().lastModified());
                }
            }
            // A module's jar may be made again without a change, so its sources tell.
            for (MavenProject used : xml.session().getProjectDependencyGraph().getUpstreamProjects(module, true)) {
                if (holds(entries, used.getArtifact())) {
                    changes.put(used.getArtifactId(), UsedModule.lastSave(new ModulePart(used, false), xml));
                }
            }
        }
        return changes;
    }

    private static boolean holds(ZipFile entries, Artifact library) {
        return entries.getEntry("META-INF/maven/" + library.getGroupId() + "/" + library.getArtifactId() + "/pom.xml")
                != null;
    }
}
