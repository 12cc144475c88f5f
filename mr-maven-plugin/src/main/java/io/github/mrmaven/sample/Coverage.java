package io.github.mrmaven.sample;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.instr.Instrumenter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Copies of the project's classes with JaCoCo's probes, and what a set of probes means in branches and lines. */
final class Coverage {
    private static final String PROBES = "io/github/mrmaven/worker/sample/Probes";

    private record Probed(long id, String name, int first, int count) {}

    private final Map<Long, Probed> classes = new LinkedHashMap<>();
    private final Map<String, byte[]> originals = new LinkedHashMap<>();
    private final Map<String, String> copies = new HashMap<>();
    private int nextProbe = Trace.FAILURE + 1;

    /** Each entry is a folder of classes or a jar. */
    Coverage(List<Path> entries, Path folder) throws IOException {
        for (Path entry : entries) {
            Path copy = Files.createDirectories(folder.resolve(Integer.toString(copies.size())));
            copies.put(entry.toString(), copy.toString());
            if (Files.isRegularFile(entry)) {
                try (java.nio.file.FileSystem jar = FileSystems.newFileSystem(entry)) {
                    instrument(jar.getPath("/"), copy);
                }
            } else {
                instrument(entry, copy);
            }
        }
    }

    private void instrument(Path root, Path copy) throws IOException {
        Instrumenter instrumenter = new Instrumenter(this::askWorker);
        for (Path file : FileTree.files(root, name -> true)) {
            String name = FileNames.relative(root, file);
            Path target = FileNames.resolve(copy, name);
            Files.createDirectories(requireNonNull(target.getParent()));
            if (name.endsWith(".class") && !name.startsWith("META-INF/") && !originals.containsKey(name)) {
                byte[] original = Files.readAllBytes(file);
                originals.put(name, original);
                try {
                    Files.write(target, instrumenter.instrument(original, name));
                } catch (IOException e) {
                    throw new UserError(
                            "JaCoCo can't measure " + name + ": "
                                    + Thrown.of(e).root().message()
                                    + " If another plugin has instrumented the classes, run mvn clean compile mr:sample.",
                            e);
                }
            } else {
                Files.copy(file, target);
            }
        }
    }

    /** Writes the code with which a class gets its probes, and gives the size of its stack. */
    private int askWorker(long id, String name, int count, MethodVisitor code) {
        if (!classes.containsKey(id)) {
            classes.put(id, new Probed(id, name, nextProbe, count));
            nextProbe += count;
        }
        code.visitLdcInsn(requireNonNull(classes.get(id)).first());
        code.visitLdcInsn(count);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "of", "(II)[Z", false);
        return 2;
    }

    List<String> inPlaceOfOriginals(List<String> classpath) {
        return classpath.stream()
                .map(entry -> copies.getOrDefault(entry, entry))
                .toList();
    }

    Reached of(BitSet probes) throws IOException {
        ExecutionDataStore store = new ExecutionDataStore();
        for (Probed type : classes.values()) {
            boolean[] hit = new boolean[type.count()];
            probes.get(type.first(), type.first() + type.count()).stream().forEach(probe -> hit[probe] = true);
            store.put(new ExecutionData(type.id(), type.name(), hit));
        }
        CoverageBuilder builder = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(store, builder);
        for (Map.Entry<String, byte[]> original : originals.entrySet()) {
            analyzer.analyzeClass(original.getValue(), original.getKey());
        }
        SortedMap<String, ISourceFileCoverage> files = new TreeMap<>();
        builder.getSourceFiles()
                .forEach(
                        file -> files.put((file.getPackageName() + "/" + file.getName()).replaceFirst("^/", ""), file));
        return new Reached(builder.getBundle("").getBranchCounter(), files);
    }

    /** What a run reached, by source file. */
    record Reached(ICounter branches, SortedMap<String, ISourceFileCoverage> files) {
        /** Lines with code of which none ran. */
        SortedMap<String, List<Integer>> unreachedLines() {
            return lines((file, number) -> line(file, number).getStatus() == ICounter.NOT_COVERED);
        }

        /** Lines of which a run that reached only a part of this lacks something. */
        SortedMap<String, List<Integer>> linesBeyond(Reached part) {
            return lines((file, number) -> covered(line(file, number)) > covered(part.line(file, number)));
        }

        private ILine line(String file, int number) {
            return requireNonNull(files.get(file)).getLine(number);
        }

        private static int covered(ILine line) {
            return line.getBranchCounter().getCoveredCount()
                    + line.getInstructionCounter().getCoveredCount();
        }

        private SortedMap<String, List<Integer>> lines(BiPredicate<String, Integer> test) {
            SortedMap<String, List<Integer>> lines = new TreeMap<>();
            files.forEach((name, file) -> lines.put(
                    name,
                    IntStream.rangeClosed(file.getFirstLine(), file.getLastLine())
                            .filter(number -> test.test(name, number))
                            .boxed()
                            .toList()));
            lines.values().removeIf(List::isEmpty);
            return lines;
        }
    }
}
