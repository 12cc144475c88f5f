package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM holds after a full collection. */
record JvmUsage(long pid, long liveBytes, long classLoaders, long threads, long openFiles) {
    private static final String TOTAL_BYTES = "Total\\s+\\d+\\s+(\\d+)";

    static List<JvmUsage> ofTree(ProcessHandle root) throws Exception {
        List<JvmUsage> usages = new ArrayList<>();
        for (long pid : Stream.concat(Stream.of(root), root.children())
                .map(ProcessHandle::pid)
                .sorted()
                .toList()) {
            // The serial collector leaves dead space as arrays in all but every fourth collection.
            List<String> histograms = new ArrayList<>();
            for (int collection = 0; collection < 5; collection++) {
                histograms.add(histogram(pid));
            }
            String histogram = Collections.min(histograms, Comparator.comparingLong(text -> sum(text, TOTAL_BYTES)));
            usages.add(new JvmUsage(
                    pid,
                    sum(histogram, TOTAL_BYTES),
                    sum(histogram, "(\\d+)\\s+\\d+\\s+\\S*(?:URLClassLoader|NotingLoader)\\b(?!\\$)"),
                    entries(pid, "task"),
                    entries(pid, "fd")));
        }
        return usages;
    }

    private static String histogram(long pid) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return new String(
                new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram")
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }

    private static long sum(String text, String number) {
        return Pattern.compile(number)
                .matcher(text)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    private static long entries(long pid, String kind) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(pid), kind))) {
            return entries.count();
        }
    }

    /** Pools and caches come and go by a few. A leak would add one for each of hundreds of rounds. */
    void assertNotAbove(JvmUsage early) {
        assertThat(pid).isEqualTo(early.pid);
        assertThat(liveBytes).isPositive().isLessThan(early.liveBytes + (4 << 20));
        assertThat(classLoaders).isLessThan(early.classLoaders + 10);
        assertThat(threads).isLessThan(early.threads + 10);
        assertThat(openFiles).isLessThan(early.openFiles + 10);
    }
}
