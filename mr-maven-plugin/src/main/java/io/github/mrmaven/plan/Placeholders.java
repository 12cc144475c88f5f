package io.github.mrmaven.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in {@code @{NAME}}, and notes in {@code used} each name that is no path. */
record Placeholders(
        Map<String, String> paths,
        Map<String, String> params,
        Function<String, @Nullable String> mavenProperties,
        Consumer<String> problems,
        Set<String> used) {
    private static final Pattern PLACEHOLDER = Pattern.compile("@@\\{|@\\{([^}]*)(}?)");

    String fill(String text) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(value(match)));
    }

    /** To be asked when all is filled in. */
    List<String> warningsAboutParams() {
        return Stream.concat(unusedParams().stream(), leftAsText(params, "param."))
                .toList();
    }

    /** To be asked when all is filled in. */
    List<String> warningsAboutProperties() {
        return leftAsText(fromMaven(), "The Maven property ").toList();
    }

    private Stream<String> leftAsText(Map<String, String> values, String kind) {
        return values.entrySet().stream()
                .flatMap(value -> PLACEHOLDER
                        .matcher(value.getValue())
                        .results()
                        .map(inner -> inner.group(1))
                        .filter(inner -> inner != null && (inner.startsWith("mr.") || lookUp(inner) != null))
                        .map(inner -> kind + value.getKey() + " holds @{" + inner
                                + "}, which is not filled in there. Write it in the job."));
    }

    private @Nullable String lookUp(String name) {
        return paths.containsKey(name)
                ? paths.get(name)
                : params.containsKey(name) ? params.get(name) : mavenProperties.apply(name);
    }

    private List<String> unusedParams() {
        List<String> unset =
                used.stream().filter(name -> !params.containsKey(name)).toList();
        return params.keySet().stream()
                .filter(name -> !used.contains(name))
                .map(name -> "no placeholder uses param." + name + ". "
                        + Problems.closest(name, unset)
                                .map(meant -> "Did you mean param." + meant + "?")
                                .orElse("Write @{" + name + "} in the job, use conf." + name
                                        + " for a Hadoop setting, or remove it."))
                .toList();
    }

    /** To be asked when all is filled in. */
    Map<String, String> fromMaven() {
        Map<String, String> values = new TreeMap<>();
        used.stream()
                .filter(name -> !params.containsKey(name))
                .forEach(name ->
                        Optional.ofNullable(mavenProperties.apply(name)).ifPresent(value -> values.put(name, value)));
        return values;
    }

    private String value(MatchResult match) {
        String name = match.group(1);
        if (name == null) {
            return "@{";
        }
        if (match.group(2).isEmpty()) {
            problems.accept("the placeholder " + match.group()
                    + " has no closing brace. Add it, or write @@{ for a literal @{.");
            return match.group();
        }
        if (!paths.containsKey(name)) {
            used.add(name);
        }
        String value = lookUp(name);
        if (value == null) {
            List<String> known = Stream.concat(paths.keySet().stream(), params.keySet().stream())
                    .toList();
            problems.accept("the placeholder " + match.group() + " is unknown. "
                    + Problems.closest(name, known)
                            .map(meant -> "Did you mean @{" + meant + "}? If not, set")
                            .orElse("Set")
                    + " param." + name + " in scenario.properties, or the Maven property " + name + ".");
        }
        return value == null ? match.group() : value;
    }
}
