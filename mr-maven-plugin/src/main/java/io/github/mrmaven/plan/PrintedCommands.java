package io.github.mrmaven.plan;

import io.github.mrmaven.text.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Maven commands to paste where this build was started. Their goals are given with the prefix {@code mr:}.
 *
 * @param arguments what they need besides their goals, unquoted
 * @param goalPrefix what takes the place of {@code mr:}
 */
public record PrintedCommands(List<String> arguments, String goalPrefix) {
    public static final String ALSO_MAKE = "-am";

    public String of(String goals) {
        // Maven finds other modules only once it has built them. A later phase would replace the outputs.
        String phase = arguments.contains(ALSO_MAKE) && goals.startsWith("mr:") ? "package " : "";
        return Stream.concat(
                        Stream.of("mvn", phase + goals.replace("mr:", goalPrefix)),
                        arguments.stream().map(Words::shellQuote))
                .collect(Collectors.joining(" "));
    }

    /** With another selection than the typed one. */
    public PrintedCommands selecting(Scenario scenario) {
        String only = "-Dmr.only=" + Selection.entryFor(scenario.isAdhoc() ? scenario.job() : scenario.id());
        return new PrintedCommands(
                Stream.concat(Stream.of(only), without("mr.only").arguments.stream())
                        .toList(),
                goalPrefix);
    }

    public PrintedCommands without(String... properties) {
        Set<String> options = Stream.of(properties).map(name -> "-D" + name).collect(Collectors.toSet());
        return new PrintedCommands(
                arguments.stream()
                        .filter(argument -> !options.contains(argument.split("=", 2)[0]))
                        .toList(),
                goalPrefix);
    }
}
