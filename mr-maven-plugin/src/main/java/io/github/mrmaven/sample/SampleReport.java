package io.github.mrmaven.sample;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.run.Runner;
import io.github.mrmaven.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what a sample holds, what it reaches, and what to do next. */
public final class SampleReport {
    private static final int MOST_LISTED = 30;

    /** The rows of the data and of the sample, the files that were not sampled, and the parameters that were saved. */
    record Size(
            int in,
            int out,
            int most,
            List<String> sideFiles,
            List<String> unread,
            boolean keepsUnread,
            List<String> params) {}

    private final Runner runner;
    private final Scenario saved;
    private final Path folder;
    private final Size size;
    private final Coverage.Reached whole;
    private final Coverage.Reached sample;
    private final @Nullable String failure;

    SampleReport(
            Runner runner,
            Scenario saved,
            Path folder,
            Size size,
            Coverage.Reached whole,
            Coverage.Reached sample,
            @Nullable String failure) {
        this.runner = runner;
        this.saved = saved;
        this.folder = folder;
        this.size = size;
        this.whole = whole;
        this.sample = sample;
        this.failure = failure;
    }

    static String text(Failure failure, String log) {
        return Stream.of(List.of(failure.headline()), failure.lines(), List.of("Full log: " + log))
                .flatMap(List::stream)
                .collect(joining("\n  "));
    }

    public void print(Console console) {
        String shown = runner.plan.workspace().show(folder);
        console.info(
                "Wrote " + shown + ": " + Words.count(size.in(), "row") + " in, " + Words.number(size.out()) + " out.");
        if (!size.sideFiles().isEmpty()) {
            console.info("Kept whole, as the job reads them: " + list(size.sideFiles()));
        }
        if (!size.unread().isEmpty()) {
            console.info((size.keepsUnread() ? "Left empty" : "Left out") + ", as the job never opens them: "
                    + list(size.unread()));
        }
        if (!size.params().isEmpty()) {
            console.info("Saved in scenario.properties, as you typed them: " + list(size.params()));
        }
        PrintedCommands next = runner.options
                .commands()
                .selecting(List.of(saved.id()))
                .without("mr.input", "mr.scenario", "mr.sampleRows");
        if (failure == null) {
            printCoverage(console);
            console.info("Next: run " + next.of("verify") + ", read "
                    + runner.plan.workspace().show(runner.plan.workspace().output(saved))
                    + ", and if it is right, run " + next.of("mr:accept"));
        } else {
            console.warn("The job fails on this data, and the sample fails in the same way: " + failure);
            console.info("Next: mend the job until " + next.of("verify")
                    + " gets past this, or put expect.failure into the scenario's scenario.properties.");
        }
        console.warn(
                shown
                        + " holds real data, which is about to enter version control. Read it for personal or secret values before you commit.");
    }

    private void printCoverage(Console console) {
        console.info(
                "Branches: the sample reaches " + Words.number(sample.branches().getCoveredCount())
                        + ", the whole data " + Words.number(whole.branches().getCoveredCount()) + ", of "
                        + Words.number(whole.branches().getTotalCount()) + " in the project.");
        SortedMap<String, List<Integer>> missed = whole.linesBeyond(sample);
        if (!missed.isEmpty()) {
            console.warn("Missed: no sample of at most " + Words.count(size.most(), "row")
                    + " (mr.sampleRows) was found that takes every branch of these lines that the whole data takes:"
                    + lines(missed));
        }
        if (whole.files().isEmpty()) {
            console.warn(
                    "The project has no classes with line numbers, so no source line can be named. Compile its own code with debug information.");
        } else {
            SortedMap<String, List<Integer>> unreached = whole.unreachedLines();
            console.info(
                    unreached.isEmpty()
                            ? "The whole data reaches every source line."
                            : "Source lines that even the whole data never reached:" + lines(unreached));
        }
    }

    private static String list(List<String> names) {
        return names.stream().limit(MOST_LISTED).collect(joining(", "))
                + (names.size() > MOST_LISTED ? " and " + Words.number(names.size() - MOST_LISTED) + " more" : "");
    }

    /** Files that the job never entered, as another job's are, come last. */
    private String lines(SortedMap<String, List<Integer>> byFile) {
        Predicate<String> entered =
                file -> requireNonNull(whole.files().get(file)).getLineCounter().getCoveredCount() > 0;
        List<String> others = byFile.keySet().stream().filter(entered.negate()).toList();
        return byFile.keySet().stream()
                        .filter(entered)
                        .map(file -> "\n  " + file + ":" + ranges(requireNonNull(byFile.get(file))))
                        .collect(joining())
                + (others.isEmpty() ? "" : "\n  all of " + list(others));
    }

    private static String ranges(List<Integer> numbers) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= numbers.size(); next++) {
            if (next == numbers.size() || numbers.get(next) > numbers.get(next - 1) + 1) {
                ranges.add(numbers.get(first) + (next - 1 > first ? "-" + numbers.get(next - 1) : ""));
                first = next;
            }
        }
        return String.join(", ", ranges);
    }
}
