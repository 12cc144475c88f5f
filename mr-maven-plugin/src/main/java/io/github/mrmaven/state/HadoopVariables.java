package io.github.mrmaven.state;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${name}} as Hadoop does when a setting is read. */
final class HadoopVariables {
    /** A limit, for settings may name each other in a ring. */
    private static final int DEPTH = 4;
    /** The system properties that a worker shares with Maven. */
    private static final List<String> SHARED_PROPERTIES = List.of("user.name", "user.home");

    /** As in a shell, the colon has the default stand in for an empty value too. */
    private static final Pattern WITH_DEFAULT = Pattern.compile("(env\\..+?)(:)?-(.*)");

    private HadoopVariables() {}

    /** The arguments and the settings' values, as each step reads them. */
    static List<String> givenTexts(Scenario scenario) {
        List<String> texts = scenario.givenTexts();
        return texts.stream().noneMatch(text -> text.contains("${"))
                ? texts
                : scenario.steps().stream()
                        .flatMap(step -> fill(texts, values(scenario, step)))
                        .distinct()
                        .toList();
    }

    private static Stream<String> fill(List<String> texts, Map<String, String> values) {
        StringSubstitutor variables = new StringSubstitutor((String name) -> value(name, values))
                .setValueDelimiter(null)
                .setEnableSubstitutionInVariables(true)
                .setDisableSubstitutionInValues(true);
        Stream<String> filled = texts.stream();
        for (int depth = 0; depth < DEPTH; depth++) {
            filled = filled.map(variables::replace);
        }
        return filled;
    }

    private static @Nullable String value(String name, Map<String, String> values) {
        Matcher defaulted = WITH_DEFAULT.matcher(name);
        if (!defaulted.matches()) {
            return values.get(name);
        }
        String value = values.get(defaulted.group(1));
        return value == null || (value.isEmpty() && defaulted.group(2) != null) ? defaulted.group(3) : value;
    }

    private static Map<String, String> values(Scenario scenario, Step step) {
        Map<String, String> values = new HashMap<>(scenario.settings());
        // An option's name and value may be an argument of their own, after the -D.
        step.args().stream()
                .map(arg -> arg.replaceFirst("^-D", "").split("=", 2))
                .filter(option -> option.length == 2)
                .forEach(option -> values.put(option[0], option[1]));
        System.getenv().forEach((name, value) -> values.put("env." + name, value));
        SHARED_PROPERTIES.forEach(name -> values.put(name, System.getProperty(name)));
        return values;
    }
}
