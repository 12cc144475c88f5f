package io.github.mrmaven.explain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.files.ClassFiles;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.JobResult;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Hadoop omits a counter that was never touched, so an expected 0 also holds for a misspelt name, or one that is not counted. */
public final class UntouchedCounters {
    /** Hadoop puts these counters' names together from a scheme and a quantity. */
    private static final Pattern FILE_SYSTEM = Pattern.compile(
            "(?:.*\\.)?FileSystemCounter\\.(?:HDFS|FILE|S3[AN]?|GS|ABFSS?|WASBS?|ADL|OSS|OBS|COSN|O3?FS|VIEWFS|S?WEBHDFS|HAR|S?FTP)"
                    + "_(?:BYTES_(?:READ(?:_EC)?|WRITTEN)|(?:(?:LARGE_)?READ|WRITE)_OPS)");

    private static final Pattern HADOOPS_GROUP =
            Pattern.compile("(?:org\\.apache\\.hadoop\\..*|(?:Task|Job|File\\w+)Counter|Shuffle Errors)\\..*");

    private static final Pattern HADOOPS_ENUM =
            Pattern.compile("(?:org\\.apache\\.hadoop\\.mapreduce\\.)?(?:Task|Job)Counter\\.\\w+");

    /** Where these are not counted, a failed or killed task fails its job. */
    private static final Pattern FAILED_TASKS = Pattern.compile("(?:.*\\.)?JobCounter\\.NUM_(?:FAILED|KILLED)_\\w+");

    private UntouchedCounters() {}

    /** One for each such expectation that could hardly fail. */
    public static List<String> warnings(
            Map<String, Long> expected, List<JobResult> jobs, List<Path> own, List<Path> libraries) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (Map.Entry<String, Long> counter : expected.entrySet()) {
            String key = counter.getKey();
            if (counter.getValue() == 0) {
                Optional<String> doubt = misspelt(key, jobs, own, libraries).or(() -> unmeasured(key, jobs));
                doubt.ifPresent(text -> warnings.add("counter." + key + "=0 " + text));
            }
        }
        return warnings;
    }

    private static Optional<String> unmeasured(String key, List<JobResult> jobs) {
        if (jobs.stream().allMatch(job -> job.failed() && job.taskCounter("MAP_INPUT_RECORDS") == 0)) {
            return Optional.of(
                    "can't fail here: no task succeeded, and Hadoop drops the counts of a failed task. Remove it.");
        }
        boolean implied = FAILED_TASKS.matcher(key).matches() && jobs.stream().noneMatch(JobResult::failed);
        return key.matches("(?:.*\\.)?JobCounter\\.\\w+") && !implied && !isReported("JobCounter", jobs)
                ? Optional.of("can't fail here. Only YARN has that group. Remove it or, to show that no reducer ran,"
                        + " expect counter.TaskCounter.REDUCE_INPUT_RECORDS=0.")
                : Optional.empty();
    }

    private static Optional<String> misspelt(String key, List<JobResult> jobs, List<Path> own, List<Path> libraries)
            throws IOException {
        if (FILE_SYSTEM.matcher(key).matches()) {
            return Optional.empty();
        }
        if (key.matches("(?:.*\\.)?MultipleOutputs\\..+")
                && !isReported("MultipleOutputs", jobs)
                && jobs.stream().noneMatch(UntouchedCounters::mayCountNamedOutputs)) {
            return Optional.of("can't fail unless the driver calls MultipleOutputs.setCountersEnabled(job, true).");
        }
        Optional<String> namesake = has(key, jobs) ? Optional.empty() : namesake(key, jobs);
        if (namesake.isPresent() && !anyClass(own, classFile -> declares(classFile, key))) {
            return Optional.of(
                    "holds because no job has that counter, but " + namesake.get()
                            + " was counted. Correct the group, or have the job call increment(0) on the counter that is meant.");
        }
        // The project names the counters of MultipleOutputs, and may be in a package of Hadoop's.
        List<Path> code = new ArrayList<>(own);
        if (HADOOPS_GROUP.matcher(key).matches()) {
            libraries.stream()
                    .filter(jar -> FileTree.name(jar).matches("hadoop-(?:mapreduce-client-core|client-api).*"))
                    .forEach(code::add);
        }
        for (String word : key.split("[.$]", -1)) {
            if (!isReported(word, jobs) && !anyClass(code, spells(word))) {
                return Optional.of("can't fail if it is misspelt, and no class that could count it says " + word
                        + ". Correct it or, if the job makes the name up, have it call increment(0) on that counter."
                        + " A Streaming script does so with reporter:counter:GROUP,NAME,0.");
            }
        }
        Predicate<byte[]> declaring =
                spells(key.substring(key.lastIndexOf('.') + 1)).and(classFile -> declares(classFile, key));
        return HADOOPS_ENUM.matcher(key).matches() && !has(key, jobs) && !anyClass(code, declaring)
                ? Optional.of("can't fail, for Hadoop has no such counter in that group. Correct the group.")
                : Optional.empty();
    }

    private static boolean mayCountNamedOutputs(JobResult job) {
        JobResult.Format format = job.format();
        return format == null
                || JobResult.Format.COUNTER_SWITCHES.stream()
                        .anyMatch(key -> Boolean.parseBoolean(
                                format.settings().getOrDefault(key, "").strip()));
    }

    private static boolean has(String key, List<JobResult> jobs) {
        return groups(jobs)
                .anyMatch(group -> group.getValue().keySet().stream()
                        .anyMatch(name -> CounterCheck.names(key, group.getKey(), name)));
    }

    private static Stream<Map.Entry<String, Map<String, Long>>> groups(List<JobResult> jobs) {
        return jobs.stream().flatMap(job -> job.counters().entrySet().stream());
    }

    /** A counter of the same name that is not 0. */
    private static Optional<String> namesake(String key, List<JobResult> jobs) {
        return groups(jobs)
                .flatMap(group -> group.getValue().entrySet().stream()
                        .filter(counter -> counter.getValue() != 0 && key.endsWith("." + counter.getKey()))
                        .map(counter -> group.getKey() + "." + counter.getKey()))
                .findFirst();
    }

    private static boolean isReported(String word, List<JobResult> jobs) {
        return groups(jobs)
                .flatMap(group -> Stream.concat(Stream.of(group.getKey()), group.getValue().keySet().stream()))
                .anyMatch(name -> List.of(name.split("[.$]", -1)).contains(word));
    }

    /** True for an enum with that constant, and for a class in which one method has the group and the name as texts. */
    private static boolean declares(byte[] classFile, String key) {
        ClassNode type = new ClassNode();
        ClassFiles.read(classFile).ifPresent(reader -> reader.accept(type, ClassReader.SKIP_DEBUG));
        if ((type.access & Opcodes.ACC_ENUM) != 0) {
            return type.fields.stream()
                    .anyMatch(field -> CounterCheck.names(key, type.name.replace('/', '.'), field.name));
        }
        return type.methods.stream().anyMatch(method -> {
            Set<String> texts = Stream.of(method.instructions.toArray())
                    .flatMap(step -> step instanceof LdcInsnNode load && load.cst instanceof String text
                            ? Stream.of(text)
                            : Stream.<String>empty())
                    .collect(toSet());
            return texts.stream()
                    .anyMatch(
                            group -> key.startsWith(group + ".") && texts.contains(key.substring(group.length() + 1)));
        });
    }

    /** Not as a word of a longer name, or of a message. */
    private static Predicate<byte[]> spells(String word) {
        // In a class file a text follows the tag 1 and two bytes of length, of which the last may look like a letter.
        Pattern whole = Pattern.compile("(?s)(?:(?<![\\w ])|(?<=, )|(?<=\\x01..))"
                + Pattern.quote(new String(word.getBytes(UTF_8), ISO_8859_1)) + "(?![\\w ])");
        return classFile -> whole.matcher(new String(classFile, ISO_8859_1)).find();
    }

    private static boolean anyClass(List<Path> code, Predicate<byte[]> test) throws IOException {
        for (Path entry : code) {
            try (FileSystem jar = Files.isRegularFile(entry) ? FileSystems.newFileSystem(entry) : null) {
                for (Path file : FileTree.files(jar == null ? entry : jar.getPath("/"), FileTree::isNotLitter)) {
                    if (file.toString().endsWith(".class") && test.test(Files.readAllBytes(file))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
