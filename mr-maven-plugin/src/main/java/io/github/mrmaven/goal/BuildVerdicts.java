package io.github.mrmaven.goal;

import static java.util.stream.Collectors.toCollection;

import io.github.mrmaven.report.ScenarioReport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A module's verdicts in one build. Its executions share the report files, and none may erase what another found.
 *
 * @param execution the id of the one that is running
 * @param given by kind of verdict and execution; it lasts as long as the build
 */
public record BuildVerdicts(String execution, Map<List<String>, List<ScenarioReport>> given) {
    private static final String UNCHECKED = "unchecked";

    void remember(GoalReport.Source source, List<ScenarioReport> reports) {
        given.put(List.of(source.name(), execution), reports);
    }

    /** What the goals before a check know. It counts where no check takes up the scenario, or its failure. */
    void rememberUnchecked(List<ScenarioReport> reports) {
        // By the time of a fetch, another execution may have replaced a failed run.
        given.merge(
                List.of(UNCHECKED, execution),
                reports,
                (earlier, later) -> Stream.concat(earlier.stream().filter(ScenarioReport::failed), later.stream())
                        .toList());
    }

    /** Another's verdict on the same scenario is kept, with its execution's id, only if it says more. */
    List<ScenarioReport> withOthers(GoalReport.Source source, List<ScenarioReport> reports) {
        List<ScenarioReport> all = new ArrayList<>(reports);
        given.forEach((giver, earlier) -> {
            if (giver.get(0).equals(source.name()) && !giver.get(1).equals(execution)) {
                earlier.forEach(report -> add(report, giver.get(1), all));
            }
        });
        if (source == GoalReport.Source.SCENARIOS) {
            addUnchecked(all);
        }
        return all;
    }

    private void addUnchecked(List<ScenarioReport> all) {
        Set<String> failed = all.stream()
                .filter(ScenarioReport::failed)
                .map(ScenarioReport::id)
                .collect(toCollection(HashSet::new));
        Map<String, ScenarioReport> left = new LinkedHashMap<>();
        given.forEach((giver, earlier) -> {
            for (ScenarioReport report : giver.get(0).equals(UNCHECKED) ? earlier : List.<ScenarioReport>of()) {
                if (!report.failed()) {
                    left.put(report.id(), report);
                } else if (failed.add(report.id())) {
                    add(report, giver.get(1), all);
                }
            }
        });
        all.forEach(report -> left.remove(report.id()));
        all.addAll(left.values());
    }

    private static void add(ScenarioReport earlier, String execution, List<ScenarioReport> all) {
        List<ScenarioReport> same =
                all.stream().filter(report -> report.id().equals(earlier.id())).toList();
        if (same.isEmpty()) {
            all.add(earlier);
        } else if (earlier.failed() || !same.get(0).warnings().containsAll(earlier.warnings())) {
            all.add(earlier.ofExecution(execution));
        }
    }
}
