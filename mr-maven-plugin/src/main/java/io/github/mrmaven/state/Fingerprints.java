package io.github.mrmaven.state;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Knows by content what the jobs are built from and given. Computed once for each goal. */
public final class Fingerprints {
    private final Workspace workspace;
    private final ProjectCode code;
    private final Surroundings surroundings;

    private final String sources;
    private final String classes;
    private final @Nullable String otherModules;
    private final String recipe;
    private final String testSources;
    private final @Nullable String testModules;
    private final String testClasses;
    private final Map<String, String> shared = new TreeMap<>();
    private final String codeDigest;
    private final NamedFiles namedFiles;
    private final Map<String, List<Upload>> uploads = new ConcurrentHashMap<>();

    /**
     * What a run depends on besides its plan.
     *
     * @param engine changes with the engine, the cluster and the Hadoop version
     * @param inPom the system properties that a command line without JVM options would give
     * @param typed the command line has such options
     */
    public record Surroundings(
            String engine,
            @Nullable Path siteFolder,
            List<Path> siteJars,
            List<String> systemProperties,
            List<String> inPom,
            boolean typed) {}

    public Fingerprints(Workspace workspace, ProjectCode code, Surroundings surroundings) throws IOException {
        this.workspace = workspace;
        this.code = code;
        this.surroundings = surroundings;
        namedFiles = new NamedFiles(workspace);
        Digest sourceDigest = Digest.ofFiles(workspace.project(), code.sources().files());
        // So that no later build takes these classes, or their results, for those of these sources.
        if (code.allSources().anyMatch(ProjectCode.Sources::savedAfterCompiling)) {
            sourceDigest.add("saved after compiling");
        }
        shared.put(Basis.SOURCES, sourceDigest.hex());
        code.sources().filteredProperties().forEach((name, value) -> {
            shared.put("the property " + name, digest(List.of(value)));
            sourceDigest.add(name).add(digest(List.of(value)));
        });
        sources = sourceDigest.hex();
        classes = Digest.ofClasses(code.classes());
        shared.put(Basis.CLASSES, classes);
        shared.put("the dependencies", LibraryDigests.ofDependencies(code));
        codeDigest = digest(shared.values());
        testSources = digestOf(code.tests().sources());
        ProjectCode.Sources forTests = code.tests().otherModules();
        testModules = forTests == null ? null : digestOf(forTests);
        Digest testDigest = new Digest();
        for (Path entry : code.tests().classpath()) {
            testDigest.add(Digest.ofClasses(entry));
        }
        testClasses = testDigest.hex();
        recipe = digest(code.sources().recipe());
        shared.put("the POM's plugins or properties", recipe);
        otherModules = code.otherModules() == null ? null : digestOf(code.otherModules());
        Optional.ofNullable(otherModules).ifPresent(digest -> shared.put(Basis.OTHER_MODULES, digest));
        shared.put("the engine or Hadoop", digest(List.of(surroundings.engine())));
        if (!surroundings.siteJars().isEmpty()) {
            shared.put(Basis.SITE_JARS, LibraryDigests.ofSite(surroundings.siteJars()));
        }
        if (surroundings.siteFolder() != null) {
            shared.put(
                    "the site files",
                    digest(namedFiles.files(surroundings.siteFolder()).entrySet().stream()
                            .filter(file -> file.getKey().endsWith("-site.xml"))
                            .map(Map.Entry::getValue)
                            .toList()));
        }
    }

    private String digestOf(ProjectCode.Sources modules) throws IOException {
        return Digest.ofFiles(workspace.project(), modules.files())
                .add(modules.savedAfterCompiling() ? "saved after compiling" : "")
                .add(digest(modules.recipe()))
                .add(digest(modules.filteredProperties().values()))
                .hex();
    }

    private String digest(Collection<String> texts) {
        Digest digest = new Digest();
        texts.forEach(text -> digest.add(workspace.withoutPlace(text)));
        return digest.hex();
    }

    /** Goals run alone don't compile, so the classes must be known to come from today's sources. */
    public void requireCurrentClasses(UnaryOperator<String> commandWithPhase) throws IOException {
        CurrentClasses current = new CurrentClasses(workspace, code, commandWithPhase);
        current.requireMain(new CurrentClasses.Digests(sources, otherModules, recipe, classes));
        if (!code.tests().classpath().isEmpty()) {
            String constants = Digest.ofFiles(workspace.project(), CurrentClasses.javaOf(Stream.of(code.sources())))
                    .hex();
            String modules = otherModules == null && testModules == null ? null : otherModules + " " + testModules;
            String testRecipe = digest(code.tests().sources().recipe());
            current.requireTests(new CurrentClasses.Digests(constants + testSources, modules, testRecipe, testClasses));
        }
    }

    public List<Upload> uploads(Scenario scenario) throws IOException {
        return uploads.computeIfAbsent(scenario.id(), id -> Uncheck.get(() -> uploadsOf(scenario.inputs())));
    }

    public List<Upload> uploadsOf(List<Scenario.InputFile> inputs) throws IOException {
        return uploadsOf(inputs, codeDigest);
    }

    static List<Upload> uploadsOf(List<Scenario.InputFile> inputs, String codeDigest) throws IOException {
        List<Upload> files = new ArrayList<>();
        for (Scenario.InputFile input : inputs) {
            BasicFileAttributes before = Files.readAttributes(input.source(), BasicFileAttributes.class);
            String digest = Digest.of(input.source());
            Upload.Conversion conversion = input.conversion();
            if (conversion != null) {
                boolean usesProjectCode = Stream.of(conversion.keyClass(), conversion.valueClass())
                        .anyMatch(type -> !type.startsWith("org.apache.hadoop.io."));
                digest = new Digest()
                        .add(digest)
                        .add(conversion.keyClass())
                        .add(conversion.valueClass())
                        .add(usesProjectCode ? codeDigest : "")
                        .hex();
            }

            files.add(new Upload(
                    FileNames.text(input.source()),
                    input.name(),
                    before.size(),
                    before.lastModifiedTime().toMillis(),
                    input.destination(),
                    digest,
                    conversion));
        }
        return files;
    }

    public String input(Scenario scenario) throws IOException {
        return input(scenario, uploads(scenario));
    }

    static String input(Scenario scenario, List<Upload> uploads) {
        Digest digest = new Digest();
        uploads.forEach(upload -> digest.add(upload.destination()).add(upload.digest()));
        scenario.folders().forEach(digest::add);
        return digest.hex();
    }

    static List<String> configuration(Scenario scenario) {
        List<String> parts = new ArrayList<>(List.of(Objects.toString(scenario.expectedFailure(), "")));
        for (Step step : scenario.steps()) {
            parts.add(step.mainClass() + step.args().size() + (step.testScope() ? " test" : ""));
            parts.addAll(step.args());
        }
        scenario.settings().forEach((key, value) -> parts.add(key + "=" + value));
        scenario.outputs().forEach(output -> parts.add(output.name() + "=" + output.path()));
        return parts;
    }

    /** Leaves out the named files in {@code written}. */
    public Basis basis(Scenario scenario, Set<String> written) throws IOException {
        Map<String, String> parts = new TreeMap<>(shared);
        parts.put("the input", input(scenario));
        parts.put("the job's configuration", digest(configuration(scenario)));
        if (scenario.usesTests()) {
            parts.put("the test sources or classes", testSources + testClasses);
            Optional.ofNullable(testModules).ifPresent(digest -> parts.put(Basis.TEST_MODULES, digest));
        }
        for (Path root : named(scenario)) {
            contents(root, written)
                    .ifPresent(content -> parts.merge(
                            root.equals(workspace.project()) ? "the project's folder" : namedFiles.name(root, root),
                            content,
                            String::concat));
        }
        parts.put(Basis.SYSTEM_PROPERTIES, withFiles(surroundings.inPom(), written));
        return new Basis(parts, written, withFiles(surroundings.systemProperties(), written), surroundings.typed());
    }

    private String withFiles(List<String> systemProperties, Set<String> written) throws IOException {
        List<String> texts = new ArrayList<>(systemProperties);
        for (Path root : namedBy(systemProperties)) {
            contents(root, written).ifPresent(texts::add);
        }
        return texts.isEmpty() ? "" : digest(texts);
    }

    /**
     * The bases of runs that have ended. {@link #basis} must have been asked before the first began.
     *
     * @param starts when each began, by its scenario's id
     */
    public List<Basis> basesAfterRuns(List<Scenario> scenarios, Map<String, Instant> starts) throws IOException {
        WrittenFiles byRuns = new WrittenFiles(workspace, namedFiles);
        List<Set<String>> written = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            written.add(byRuns.since(requireNonNull(starts.get(scenario.id())), namedPlaces(scenario)));
        }
        byRuns.adopt();
        List<Basis> bases = new ArrayList<>();
        for (int i = 0; i < scenarios.size(); i++) {
            bases.add(basis(scenarios.get(i), written.get(i)));
        }
        return bases;
    }

    /** What has changed since that run. */
    List<String> changesSince(Records.Ran ran, Scenario scenario) throws IOException {
        if (ran.basis() != null) {
            return basis(scenario, ran.basis().written()).changesSince(ran.basis());
        }
        boolean same = FirstReleaseFingerprint.of(scenario, workspace, code, surroundings.engine())
                .equals(ran.fingerprint());
        return same ? List.of() : List.of("the sources, input, configuration or engine");
    }

    /** The local files and folders that the scenario or the JVM's options name. */
    public List<Path> namedPlaces(Scenario scenario) {
        return Stream.concat(named(scenario).stream(), namedBy(surroundings.systemProperties()).stream())
                .toList();
    }

    private Set<Path> named(Scenario scenario) {
        return namedFiles.in(
                HadoopVariables.givenTexts(scenario), scenario.paths().toList());
    }

    /** Other plugins share {@code argLine}, and write where it tells them to. */
    private List<Path> namedBy(List<String> systemProperties) {
        List<String> own = systemProperties.stream()
                .filter(option -> !option.matches("-D(?:java\\.(?:io\\.tmpdir|util\\.prefs)|user\\.(?:dir|home)=).*"))
                .toList();
        return namedFiles.in(own, List.of()).stream()
                .filter(path -> Files.isRegularFile(path)
                        || (path.startsWith(workspace.project()) && !path.equals(workspace.project())))
                .filter(path -> !path.startsWith(workspace.target()))
                .toList();
    }

    private Optional<String> contents(Path root, Set<String> written) throws IOException {
        List<String> files = namedFiles.files(root).entrySet().stream()
                .filter(file -> !NamedFiles.isAmong(written, root, file.getKey()))
                .map(file -> file.getKey() + file.getValue())
                .toList();
        return files.isEmpty() ? Optional.empty() : Optional.of(digest(files));
    }
}
