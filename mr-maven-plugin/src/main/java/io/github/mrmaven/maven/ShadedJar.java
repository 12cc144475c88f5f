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
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.LocalRepositoryManager;

/** The jar plugin may take a shaded jar for its own and leave it. Shade then starts from that, and keeps its classes. */
record ShadedJar(MavenProject module, File jar, PluginXml xml) {
    private static final Pattern DESCRIPTOR = Pattern.compile("META-INF/maven/([^/]+)/([^/]+)/pom\\.properties");

    /** The time of the jar that Shade last started from, or 0. A profile that is off today may have brought Shade. */
    private long started() {
        Stream<String> configured = Stream.ofNullable(module.getPlugin("org.apache.maven.plugins:maven-shade-plugin"))
                .flatMap(shade -> shade.getExecutions().stream())
                .flatMap(execution -> Stream.ofNullable((Xpp3Dom) execution.getConfiguration()))
                .flatMap(settings -> Stream.ofNullable(settings.getChild("outputDirectory")))
                .flatMap(folder -> Stream.ofNullable(folder.getValue()));
        return Stream.concat(Stream.of(module.getBuild().getDirectory()), configured)
                .map(PomPlace.folderOf(module)::resolve)
                .mapToLong(folder ->
                        folder.resolve("original-" + jar.getName()).toFile().lastModified())
                .max()
                .orElse(0);
    }

    /** True if a module of this Maven run has it in place of the jar plugin's. */
    boolean isOfThisBuild() throws IOException {
        return started() > 0
                && jar.isFile()
                && (jar.equals(module.getArtifact().getFile()) || jar.toPath().equals(CodeReader.usualJar(module)))
                && xml.session().getProjects().contains(module)
                && holdsOthersFiles();
    }

    /** Shade's original stays when the jar is a plain one again. */
    private boolean holdsOthersFiles() throws IOException {
        String classes = module.getBuild().getOutputDirectory();
        String own = "META-INF/maven/" + module.getGroupId() + "/" + module.getArtifactId() + "/";
        try (ZipFile entries = new ZipFile(jar)) {
            return entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name ->
                            name.endsWith(".class") || DESCRIPTOR.matcher(name).matches())
                    .anyMatch(name -> !name.startsWith(own) && !new File(classes, name).exists());
        }
    }

    /** A watch is one long run, which deletes no jar outside the build's folder. */
    boolean isMadeAfresh() {
        return started() >= xml.session().getStartTime().toInstant().toEpochMilli()
                && (!ModuleContext.isWatched(module)
                        || jar.toPath().startsWith(module.getBuild().getDirectory()));
    }

    List<String> warnings() throws IOException {
        long started = started();
        return lastChanges().entrySet().stream()
                .filter(change -> change.getValue() > started)
                .limit(1)
                .map(change -> "The jar of " + module.getArtifactId()
                        + " stems from an earlier build's shaded jar, and may hold old classes of " + change.getKey()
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
