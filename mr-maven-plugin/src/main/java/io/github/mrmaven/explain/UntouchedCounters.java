package io.github.mrmaven.explain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hadoop omits a counter that was never touched, so an expected 0 also holds for a misspelt name. */
public final class UntouchedCounters {
    /** Hadoop puts these counters' names together from a scheme and a quantity. */
    private static final Pattern FILE_SYSTEM =
            Pattern.compile("(?:.*\\.)?FileSystemCounter\\.\\w+_(?:READ|WRITTEN|OPS|EC)");

    private static final Pattern HADOOPS_GROUP =
            Pattern.compile("(?:org\\.apache\\.hadoop\\..*|(?:Task|Job|File\\w+)Counter|Shuffle Errors)\\..*");

    private UntouchedCounters() {}

    /** One for each such expectation whose group or name the code does not spell anywhere. */
    public static List<String> warnings(
            Map<String, Long> expected, List<JobResult> jobs, List<Path> own, List<Path> libraries) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (Map.Entry<String, Long> counter : expected.entrySet()) {
            String key = counter.getKey();
            if (counter.getValue() != 0 || FILE_SYSTEM.matcher(key).matches()) {
                continue;
            }
            Optional<String> namesake = namesake(key, jobs);
            if (namesake.isPresent()) {
                warnings.add(
                        "counter." + key + "=0 holds because no job has that counter, but " + namesake.get()
                                + " was counted. Correct the group, or have the job call increment(0) on the counter that is meant.");
                continue;
            }
            List<Path> code = HADOOPS_GROUP.matcher(key).matches()
                    ? libraries.stream()
                            .filter(jar -> FileTree.name(jar).matches("hadoop-(?:mapreduce-client-core|client-api).*"))
                            .toList()
                    : own;
            for (String word : key.split("[.$]", -1)) {
                if (!isReported(word, jobs) && !isSpelled(word, code)) {
                    warnings.add(
                            "counter." + key + "=0 can't fail if it is misspelt, and no class that could count it says "
                                    + word
                                    + ". Correct it or, if the job makes the name up, have it call increment(0) on that counter.");
                    break;
                }
            }
        }
        return warnings;
    }

    /** A counter of the same name that is not 0, if no job has the key's own. */
    private static Optional<String> namesake(String key, List<JobResult> jobs) {
        List<Map.Entry<String, Map<String, Long>>> groups =
                jobs.stream().flatMap(job -> job.counters().entrySet().stream()).toList();
        if (groups.stream()
                .anyMatch(group -> group.getValue().keySet().stream()
                        .anyMatch(name -> CounterCheck.names(key, group.getKey(), name)))) {
            return Optional.empty();
        }
        return groups.stream()
                .flatMap(group -> group.getValue().entrySet().stream()
                        .filter(counter -> counter.getValue() != 0 && key.endsWith("." + counter.getKey()))
                        .map(counter -> group.getKey() + "." + counter.getKey()))
                .findFirst();
    }

    private static boolean isReported(String word, List<JobResult> jobs) {
        return jobs.stream()
                .flatMap(job -> job.counters().entrySet().stream())
                .flatMap(group -> Stream.concat(Stream.of(group.getKey()), group.getValue().keySet().stream()))
                .anyMatch(name -> List.of(name.split("[.$]", -1)).contains(word));
    }

    private static boolean isSpelled(String word, List<Path> code) throws IOException {
        // In a class file a text follows the tag 1 and two bytes of length, of which the last may look like a letter.
        Pattern whole = Pattern.compile("(?s)(?:(?<!\\w)|(?<=\\x01..))"
                + Pattern.quote(new String(word.getBytes(UTF_8), ISO_8859_1)) + "(?!\\w)");
        for (Path entry : code) {
            try (FileSystem jar = Files.isRegularFile(entry) ? FileSystems.newFileSystem(entry) : null) {
                for (Path file : FileTree.files(jar == null ? entry : jar.getPath("/"), FileTree::isNotLitter)) {
                    if (file.toString().endsWith(".class")
                            && whole.matcher(Files.readString(file, ISO_8859_1)).find()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
