package io.github.mrmaven.pipeline;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.report.HtmlReport;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.report.XmlReport;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Ends a goal: prints the failures, writes the reports, and fails the build. */
record Verdict(Build build, List<ScenarioReport> reports) {
    private static final int NAMED_FAILURES = 10;

    /** For the goals before {@code check}, which speak only if something failed and nothing later will. */
    void announceIfFailed() throws IOException {
        if (build.options.onFailure() != Options.OnFailure.DEFER
                && reports.stream().anyMatch(ScenarioReport::failed)) {
            // Nothing has been compared yet, so no scenario may be reported as passed.
            new Verdict(build, reports.stream().filter(ScenarioReport::failed).toList()).announce();
        }
    }

    void announce() throws IOException {
        Path folder = build.workspace.reports();
        Map<String, List<ScenarioReport>> byJob = reports.stream().collect(Collectors.groupingBy(ScenarioReport::job));
        for (Map.Entry<String, List<ScenarioReport>> job : byJob.entrySet()) {
            XmlReport.write(folder, job.getKey(), job.getValue());
        }
        HtmlReport.write(folder, build.workspace.name(), reports);
        List<ScenarioReport> failed =
                reports.stream().filter(ScenarioReport::failed).toList();
        failed.forEach(report -> build.console.error(report.failureText() + "\n "));
        String summary = ScenarioReport.summary(reports) + ". Report: " + build.workspace.show(HtmlReport.file(folder));
        if (failed.isEmpty()) {
            build.console.info(summary);
            return;
        }
        build.console.error(summary);
        if (build.options.onFailure() != Options.OnFailure.REPORT_ONLY) {
            throw new UserError(Words.count(failed.size(), "scenario") + " failed: " + names(failed));
        }
    }

    static String names(List<ScenarioReport> reports) {
        return reports.stream().limit(NAMED_FAILURES).map(ScenarioReport::id).collect(joining(", "))
                + (reports.size() > NAMED_FAILURES ? ", …" : "");
    }
}
