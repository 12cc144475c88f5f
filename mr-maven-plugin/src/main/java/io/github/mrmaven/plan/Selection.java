package io.github.mrmaven.plan;

import io.github.mrmaven.text.Platform;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What {@code mr.only} selects: {@code job} or {@code job/scenario}, with globs, separated by commas. A {@code module:} may come first. */
public final class Selection {
    private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),");
    private static final Pattern GLOB_PART = Pattern.compile("(?s)\\\\u\\p{XDigit}{4}|\\\\(.)|\\[(!?)([\\w-]+)]|.");

    private final List<String> entries;
    private final String qualifier;

    public Selection(@Nullable String only) {
        this(only, "");
    }

    /** In the module with that artifactId. Null or blank selects everything. */
    public Selection(@Nullable String only, String module) {
        qualifier = module + ":";
        entries = UNESCAPED_COMMA
                .splitAsStream(Objects.toString(only, ""))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** The entry that selects just this scenario. */
    public static String entryFor(String scenarioId) {
        String entry = scenarioId.replaceAll("[\\\\,*?\\[]", "\\\\$0");
        // No quotes shield these from both PowerShell and cmd.
        return Platform.WINDOWS ? entry.replaceAll("[$`%!&^]", "?") : entry;
    }

    public boolean selects(String job, String scenario) {
        return entries.isEmpty() || entries.stream().anyMatch(entry -> matches(entry, job, scenario));
    }

    /** The entries that match one of these {@code job/scenario} ids. */
    public List<String> matched(Collection<String> ids) {
        return entries.stream()
                .filter(entry -> ids.stream()
                        .anyMatch(id ->
                                matches(entry, id.substring(0, id.indexOf('/')), id.substring(id.indexOf('/') + 1))))
                .toList();
    }

    public List<String> entries() {
        return entries;
    }

    private boolean matches(String entry, String job, String scenario) {
        if (entry.startsWith(qualifier) && matches(entry.substring(qualifier.length()), job, scenario)) {
            return true;
        }
        String[] parts = entry.split("/", 2);
        return globMatches(parts[0], job)
                && (parts.length == 1 || parts[1].isEmpty() || globMatches(parts[1], scenario));
    }

    private static boolean globMatches(String glob, String name) {
        try {
            return glob.equals(name)
                    || name.matches(
                            "(?s)" + GLOB_PART.matcher(glob).replaceAll(part -> Matcher.quoteReplacement(regex(part))));
        } catch (PatternSyntaxException reversedRange) {
            return false;
        }
    }

    private static String regex(MatchResult part) {
        if (part.group(3) != null) {
            return "[" + (part.group(2).isEmpty() ? "" : "^") + part.group(3) + "]";
        }
        if (part.group().matches("\\\\u.{4}")) {
            // A letter as an ASCII console shows it, which a regular expression spells alike.
            return part.group();
        }
        return switch (part.group()) {
            case "*" -> ".*";
            case "?" -> ".";
            default -> Pattern.quote(part.group(1) != null ? part.group(1) : part.group());
        };
    }
}
