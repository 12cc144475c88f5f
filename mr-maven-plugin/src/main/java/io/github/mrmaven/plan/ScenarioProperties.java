package io.github.mrmaven.plan;

import io.github.mrmaven.files.FileNames;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a {@code scenario.properties} says. Each map's keys are without their prefix. */
record ScenarioProperties(
        Map<String, String> params,
        Map<String, String> conf,
        Map<String, Long> counters,
        @Nullable String expectedFailure,
        @Nullable String inputFrom,
        List<String> warnings) {
    static final String FILE_NAME = "scenario.properties";
    static final ScenarioProperties NONE = new ScenarioProperties(Map.of(), Map.of(), Map.of(), null, null, List.of());
    static final String INPUT_FROM = "input.from";

    private static final String EXPECT_FAILURE = "expect.failure";
    /** What Hadoop wraps a task's failure in, whatever its cause. */
    private static final List<String> ANY_FAILURE =
            List.of("java.lang.Exception: ", "java.io.IOException: Job failed!");

    /** Nobody sees them, so nobody meant them; {@code \t} and {@code \ } remain. */
    private static final Pattern TRAILING_BLANKS = Pattern.compile("(?m)(?<!\\\\)[ \\t]+$");

    private static final Pattern COMMENT = Pattern.compile("(?<=\\S)\\s+# \\S");

    static ScenarioProperties read(Path file, Consumer<String> problems) throws IOException {
        if (!Files.exists(file)) {
            return NONE;
        }
        Map<String, String> params = new TreeMap<>();
        Map<String, String> conf = new TreeMap<>();
        Map<String, Long> counters = new TreeMap<>();
        List<String> warnings = new ArrayList<>();
        Map<String, String> entries = load(file, problems, warnings);
        String inputFrom = entries.remove(INPUT_FROM);
        entries.forEach((key, value) -> {
            String name = key.substring(key.indexOf('.') + 1);

            if (key.matches("param\\..+")) {
                params.put(name, value);
            } else if (key.matches("conf\\..+")) {
                conf.put(name, value);
            } else if (key.matches("counter\\..+\\..+") && value.matches("[-+]?\\d{1,18}")) {
                counters.put(name, Long.valueOf(value));
            } else if (key.startsWith("counter.")) {
                problems.accept(
                        "'" + key + "=" + value + "' is no counter expectation. Write counter.GROUP.NAME=42, with"
                                + " plain digits, and a backslash before any space in the key.");
            } else if (!key.equals(EXPECT_FAILURE)) {
                problems.accept("the key '" + key + "' is unknown. Use param.NAME, conf.KEY, counter.GROUP.NAME, "
                        + INPUT_FROM + " or " + EXPECT_FAILURE + ".");
            } else if (value.isBlank()) {
                problems.accept(
                        EXPECT_FAILURE + " is empty, so any failure would pass. Give part of the expected message.");
            } else if (ANY_FAILURE.stream().anyMatch(text -> text.contains(value))) {
                warnings.add(EXPECT_FAILURE + "=" + value
                        + " is met by nearly any failure. Give part of the expected message.");
            }
        });
        return new ScenarioProperties(params, conf, counters, entries.get(EXPECT_FAILURE), inputFrom, warnings);
    }

    /** The folder that holds the scenario's data. A backslash that survived the reading was meant as a slash. */
    Path inputFolder(Path scenario) throws IOException {
        if (inputFrom == null) {
            return scenario.resolve("input");
        }
        Path named = FileNames.ifPath(inputFrom.replace('\\', '/'))
                .map(scenario::resolve)
                .orElse(scenario);
        Path plain = named.normalize();
        // After a link, .. leads to the parent of its target.
        boolean elsewhere = Files.exists(named) && !(Files.exists(plain) && Files.isSameFile(named, plain));
        return elsewhere ? named.toRealPath() : plain;
    }

    private static Map<String, String> load(Path file, Consumer<String> problems, List<String> warnings)
            throws IOException {
        Map<String, String> entries = new TreeMap<>();
        Properties parser = new Properties() {
            private static final long serialVersionUID = 1L;

            @Override
            public synchronized Object put(Object key, Object value) {
                if (entries.put((String) key, (String) value) != null) {
                    problems.accept("the key '" + key + "' appears twice. Remove one.");
                }
                return value;
            }
        };
        try {
            String text = Files.readString(file).replaceFirst("^\\x{FEFF}", "");
            if (text.indexOf(0) >= 0) {
                throw new CharacterCodingException();
            }
            String trimmed = TRAILING_BLANKS.matcher(text).replaceAll("");
            warnings.addAll(Backslashes.warnings(trimmed));
            parser.load(new StringReader(trimmed));
            entries.forEach((key, value) -> {
                // One that was written as \# is meant.
                if (!key.equals(EXPECT_FAILURE)
                        && COMMENT.matcher(value)
                                .results()
                                .map(MatchResult::group)
                                .anyMatch(trimmed::contains)) {
                    warnings.add("what follows the # is part of the value of " + key
                            + ". Put a comment on a line of its own, or write \\#.");
                }
            });
        } catch (CharacterCodingException e) {
            problems.accept("it is not UTF-8 (UTF-16, GBK or Latin-1, perhaps). Save it as UTF-8.");
        } catch (IllegalArgumentException e) {
            problems.accept("it has a backslash and a u without four hexadecimal digits. Write a backslash as \\\\.");
        }
        return entries;
    }
}
