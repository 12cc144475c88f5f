package io.github.mrmaven.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;

/** A module's main code, or its tests: where it is written, and where the build puts it. */
record ModulePart(MavenProject module, boolean tests) {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W*?package\\s+(\\w[\\w.]*)\\s*;");
    private static final Pattern TOKEN = Pattern.compile("\\\\*(?:\\$\\{[^}]*}|@[\\w.-]+@)");

    Path javaFolder() {
        return Path.of(
                tests
                        ? module.getBuild().getTestSourceDirectory()
                        : module.getBuild().getSourceDirectory());
    }

    Path output() {
        return Path.of(
                tests
                        ? module.getBuild().getTestOutputDirectory()
                        : module.getBuild().getOutputDirectory());
    }

    /** After it, nothing more is done to the classes. */
    String lastPhase() {
        return tests ? "process-test-classes" : "process-classes";
    }

    /** The Java sources among these files, each with the place of its class. */
    Map<Path, Path> classFiles(Set<Path> files) throws IOException {
        Path folder = javaFolder();
        Map<Path, Path> classFiles = new HashMap<>();
        for (Path file : files) {
            if (file.toString().endsWith(".java")) {
                String name = file.startsWith(folder)
                        ? FileNames.relative(folder, file)
                        : packageFolder(file) + FileTree.name(file);
                classFiles.put(file, FileNames.resolve(output(), name.replaceFirst("java$", "class")));
            }
        }
        return classFiles;
    }

    /** A goal run alone does not know the source folders that plugins add. */
    private static String packageFolder(Path java) throws IOException {
        Matcher declared = PACKAGE.matcher(Files.readString(java, ISO_8859_1));
        return declared.find() ? declared.group(1).replace('.', '/') + "/" : "";
    }

    /**
     * True if one of the classes and one of the other sources are later than Maven's last build, as the notes of its
     * compiler plugin date it. An IDE compiles Java, and runs no generator, filter or other plugin.
     */
    boolean wasCompiledWithout(List<Path> sources, List<Path> classFiles) throws IOException {
        Path notes = Path.of(
                module.getBuild().getDirectory(),
                "maven-status",
                "maven-compiler-plugin",
                tests ? "testCompile" : "compile");
        List<Path> noted = FileTree.files(notes, FileTree::isNotLitter);
        long built = FileTree.newest(noted);
        return !noted.isEmpty() && FileTree.newest(sources) > built && FileTree.newest(classFiles) > built;
    }

    /** It has classes or resources only if its POM sees to that, and no jar. */
    boolean isOfPackagingPom() {
        return module.getPackaging().equals("pom");
    }

    /** Generators look in the first unless they are told otherwise. */
    List<Path> conventionalFolders() {
        return List.of(PomPlace.folderOf(module).resolve(tests ? "src/test" : "src/main"), javaFolder());
    }

    /** Such as in {@code src/main/avro}. */
    boolean isWhereGeneratorsLook(Path file) {
        Path usual = conventionalFolders().get(0);
        return file.startsWith(usual) && !file.startsWith(usual.resolve("resources"));
    }

    Set<Path> filesIn(List<Path> places) throws IOException {
        Path scenarios = Planner.scenariosRoot(PomPlace.folderOf(module));
        Set<Path> files = new TreeSet<>();
        for (Path place : places) {
            if (place.equals(scenarios)) {
                continue;
            }
            if (scenarios.startsWith(place)) {
                files.addAll(filesIn(FileTree.children(place).stream()
                        .filter(child -> FileTree.isNotLitter(FileTree.name(child)))
                        .toList()));
            } else {
                files.addAll(
                        Files.isRegularFile(place) ? List.of(place) : FileTree.files(place, FileTree::isNotLitter));
            }
        }
        files.removeIf(file -> !isSource(file, false) || !FileTree.isNotToolsOwn(FileTree.name(file)));
        return files;
    }

    /** No scenario's file is one. The main code has none among the tests, unless the POM {@code declares} it there. */
    boolean isSource(Path file, boolean declares) {
        return !file.startsWith(Planner.scenariosRoot(PomPlace.folderOf(module)))
                && !file.startsWith(module.getBuild().getDirectory())
                && (tests || declares || !isAmongTests(file));
    }

    private boolean isAmongTests(Path file) {
        return file.startsWith(PomPlace.folderOf(module).resolve("src/test"));
    }

    List<Resource> resources() {
        return tests ? module.getTestResources() : module.getResources();
    }

    /** Those that plugins add during the lifecycle come from no POM, and a goal run alone would miss them. */
    List<Resource> declaredResources() {
        return resources().stream()
                .filter(resource -> resource.getLocation("") != null
                        && Files.isDirectory(folder(resource))
                        && !folder(resource).startsWith(module.getBuild().getDirectory()))
                .toList();
    }

    Path folder(Resource resource) {
        return PomPlace.folderOf(module).resolve(resource.getDirectory());
    }

    Path copyFolder(Resource resource) {
        return output().resolve(Objects.toString(resource.getTargetPath(), "")).normalize();
    }

    /** Each file of the resource, and where the build copies it to. */
    Map<Path, Path> copies(Resource resource) {
        Path folder = folder(resource);
        Map<Path, Path> copies = new LinkedHashMap<>();
        if (Files.isDirectory(folder)) {
            DirectoryScanner scanner = new DirectoryScanner();
            scanner.setBasedir(folder.toFile());
            scanner.setIncludes(
                    resource.getIncludes().isEmpty()
                            ? null
                            : resource.getIncludes().toArray(String[]::new));
            scanner.setExcludes(resource.getExcludes().toArray(String[]::new));
            scanner.addDefaultExcludes();
            scanner.scan();
            Stream.of(scanner.getIncludedFiles())
                    .filter(name -> FileTree.isNotToolsOwn(FileTree.name(folder.resolve(name))))
                    .filter(name -> isSource(folder.resolve(name), isAmongTests(folder)))
                    .forEach(name -> copies.put(
                            folder.resolve(name), copyFolder(resource).resolve(name)));
        }
        return copies;
    }

    boolean wasEditedSince(Path file, Path copy, boolean filtered) throws IOException {
        return file.toFile().lastModified() > copy.toFile().lastModified() && differs(file, copy, filtered);
    }

    /** Times can't tell, for Maven leaves a copy alone that it would write again as it is. */
    boolean differs(Path file, Path copy, boolean filtered) throws IOException {
        if (!filtered || !Files.isRegularFile(copy)) {
            return !Files.isRegularFile(copy) || Files.mismatch(file, copy) >= 0;
        }
        List<String> written =
                withLinesOfValues(Files.readString(file, ISO_8859_1)).lines().toList();
        List<String> copied = Files.readAllLines(copy, ISO_8859_1);
        return written.size() != copied.size()
                || !IntStream.range(0, written.size()).allMatch(i -> mayBecome(written.get(i), copied.get(i)));
    }

    /** Repeats a token for each line of its value. */
    private String withLinesOfValues(String template) {
        return TOKEN.matcher(template).replaceAll(token -> {
            String name = token.group().replaceAll("[${}@]", "");
            String value = name.equals("project.description")
                    ? module.getDescription()
                    : module.getProperties().getProperty(name);
            return Matcher.quoteReplacement(
                    Objects.toString(value, "").replaceAll(".+", "").replaceAll("\\R", "@more@\n") + token.group());
        });
    }

    /** Whatever values the line's tokens have. */
    private static boolean mayBecome(String line, String filtered) {
        return line.equals(filtered)
                || filtered.matches(
                        Stream.of(TOKEN.split(line, -1)).map(Pattern::quote).collect(joining(".*", "(?s)", "")));
    }
}
