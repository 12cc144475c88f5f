package io.github.mrmaven.plan;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.text.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Maven commands to paste where this build was started. Their goals are given with the prefix {@code mr:}.
 *
 * @param arguments what they need besides their goals, unquoted
 * @param goalPrefix what takes the place of {@code mr:}
 * @param qualifier what an entry of {@code mr.only} starts with, so that it is about this module alone
 * @param bound the phase {@code verify} runs and checks the scenarios
 */
public record PrintedCommands(List<String> arguments, String goalPrefix, String qualifier, boolean bound) {
    public static final String ALSO_MAKE = "-am";

    public String of(String goals) {
        // Maven finds other modules only once it has built them. A later phase would replace the outputs.
        String phase = arguments.contains(ALSO_MAKE) && goals.startsWith("mr:") ? "package " : "";
        String tasks = bound
                ? goals
                : goals.replace("verify", "post-integration-test mr:check")
                        .replace("post-integration-test", "package mr:stage mr:run mr:fetch");
        return "mvn " + phase + tasks.replace("mr:", goalPrefix) + quoted(arguments.stream());
    }

    /** Gives a {@code mvn clean} that the text advises the options that may decide which folder that is. */
    public String inAdvice(String text) {
        String options = quoted(arguments.stream()
                .takeWhile(argument -> !argument.equals("-pl"))
                .filter(argument -> !argument.startsWith("-Dmr.")));
        return text.replaceAll("mvn clean(?: verify)?", "$0" + Matcher.quoteReplacement(options));
    }

    /** With these jobs or scenarios in place of the typed selection. */
    public PrintedCommands selecting(List<String> ids) {
        String only =
                ids.stream().map(id -> qualifier + Selection.entryFor(id)).collect(joining(",", "-Dmr.only=", ""));
        return with(Stream.concat(Stream.of(only), without("mr.only").arguments.stream()));
    }

    public PrintedCommands without(String... properties) {
        Set<String> options = Stream.of(properties).map(name -> "-D" + name).collect(Collectors.toSet());
        return with(arguments.stream().filter(argument -> !options.contains(argument.split("=", 2)[0])));
    }

    private PrintedCommands with(Stream<String> others) {
        return new PrintedCommands(others.toList(), goalPrefix, qualifier, bound);
    }

    private static String quoted(Stream<String> words) {
        return words.map(word -> " " + Words.shellQuote(word)).collect(joining());
    }
}
