package io.github.mrmaven.maven;

import io.github.mrmaven.text.Words;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.LocalRepositoryManager;

/** The jar plugin may take a shaded jar for its own and leave it. Shade then starts from that, and keeps its classes. */
record ShadedJar(MavenProject module, File jar, PluginXml xml) {
    private static final Pattern DESCRIPTOR = Pattern.compile("META-INF/maven/([^/]+)/([^/]+)/pom\\.properties");

    /** The time of the jar that Shade started from. It is 0 unless Shade replaces the jar plugin's jar. */
    private long started() {
        return Stream.ofNullable(module.getPlugin("org.apache.maven.plugins:maven-shade-plugin"))
                .flatMap(shade -> shade.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains("shade") && replacesJar(execution))
                .map(execution ->
                        setting(execution, "outputDirectory", module.getBuild().getDirectory()))
                .mapToLong(folder -> module.getBasedir()
                        .toPath()
                        .resolve(folder)
                        .resolve("original-" + jar.getName())
                        .toFile()
                        .lastModified())
                .max()
                .orElse(0);
    }

    private boolean replacesJar(PluginExecution shade) {
        String name = module.getBuild().getFinalName();
        return !Boolean.parseBoolean(setting(shade, "shadedArtifactAttached", "false"))
                && setting(shade, "outputFile", "").isEmpty()
                && setting(shade, "finalName", name).equals(name);
    }

    private static String setting(PluginExecution execution, String name, String byDefault) {
        Xpp3Dom setting = execution.getConfiguration() instanceof Xpp3Dom all ? all.getChild(name) : null;
        return setting == null || setting.getValue() == null ? byDefault : setting.getValue();
    }

    /** True if a module of this Maven run has shaded it. */
    boolean isOfThisBuild() {
        return started() > 0 && jar.isFile() && xml.session().getProjects().contains(module);
    }

    /** A watch is one long run, which deletes no jar outside the build's folder. */
    boolean isMadeAfresh() {
        return started() >= xml.session().getStartTime().toInstant().toEpochMilli()
                && (!ModuleContext.isWatched(module)
                        || jar.toPath().startsWith(module.getBuild().getDirectory()));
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
        for (Artifact library : contents()) {
            Optional<MavenProject> built = xml.session().getProjects().stream()
                    .filter(other -> other.getGroupId().equals(library.getGroupId())
                            && other.getArtifactId().equals(library.getArtifactId())
                            && other.getVersion().equals(library.getVersion()))
                    .findFirst();
            if (built.isPresent() && !built.get().equals(module)) {
                // A module's jar may be made again without a change, so its sources tell.
                changes.put(library.getArtifactId(), UsedModule.lastSave(new ModulePart(built.get(), false), xml));
            } else if (built.isEmpty() && library.isSnapshot()) {
                LocalRepositoryManager local =
                        xml.session().getRepositorySession().getLocalRepositoryManager();
                File installed = new File(local.getRepository().getBasedir(), local.getPathForLocalArtifact(library));
                changes.put(library.getArtifactId(), installed.lastModified());
            }
        }
        return changes;
    }

    private List<Artifact> contents() throws IOException {
        List<Artifact> contents = new ArrayList<>();
        try (ZipFile entries = new ZipFile(jar)) {
            for (ZipEntry entry : Collections.list(entries.entries())) {
                Matcher descriptor = DESCRIPTOR.matcher(entry.getName());
                if (descriptor.matches()) {
                    Properties about = new Properties();
                    about.load(entries.getInputStream(entry));
                    contents.add(new DefaultArtifact(
                            descriptor.group(1), descriptor.group(2), "jar", about.getProperty("version", "")));
                }
            }
        }
        return contents;
    }
}
