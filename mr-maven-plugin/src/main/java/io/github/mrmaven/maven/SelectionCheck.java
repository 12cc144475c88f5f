package io.github.mrmaven.maven;

import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Selection;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Refuses an entry of {@code mr.only} for which no module of the build would run anything. */
record SelectionCheck(PluginXml xml, boolean adhoc) {
    void check(@Nullable String only, Problems problems) throws IOException {
        if (only == null) {
            return;
        }
        List<String> unmatched = new ArrayList<>(new Selection(only).entries());
        List<String> ids = new ArrayList<>();
        Map<String, String> idleModules = new HashMap<>();
        for (MavenProject module : xml.session().getProjects()) {
            List<String> own = idsOf(module);
            List<String> matched = new Selection(only, module.getArtifactId()).matched(own);
            if (runsThePlugin(module)) {
                ids.addAll(own);
                unmatched.removeAll(matched);
            } else {
                matched.forEach(entry -> idleModules.put(entry, module.getArtifactId()));
            }
        }
        for (String entry : unmatched) {
            problems.add(
                    "mr.only",
                    idleModules.containsKey(entry)
                            ? "'" + entry + "' is in the module " + idleModules.get(entry)
                                    + ", where this build runs no goal of the plugin. If a profile binds them, name it with -P."
                            : "'" + entry + "' matches nothing in this build. "
                                    + Words.abbreviate(Problems.choose(entry, choices(ids)), 500));
        }
    }

    /** A typed goal runs in every module. */
    private boolean runsThePlugin(MavenProject module) {
        Plugin us = xml.execution().getPlugin();
        Plugin own = module.getPlugin(us.getKey());
        return module.equals(xml.project())
                || xml.session().getGoals().stream()
                        .anyMatch(task -> task.startsWith("mr:") || task.startsWith(us.getKey()))
                || (own != null && own.getExecutions().stream().anyMatch(bound -> !"none".equals(bound.getPhase())));
    }

    private List<String> idsOf(MavenProject module) throws IOException {
        List<String> jobs = xml.jobIds(module);
        if (adhoc) {
            return jobs.stream().map(job -> job + "/" + Scenario.ADHOC).toList();
        }
        // A folder without a job holds shared data. Jobs that are only in pluginManagement are not seen from here.
        return Planner.scenarioIds(PomPlace.folderOf(module)).stream()
                .filter(id -> jobs.isEmpty() || jobs.contains(jobOf(id)))
                .toList();
    }

    private List<String> choices(List<String> ids) {
        return ids.stream()
                .flatMap(id -> adhoc ? Stream.of(jobOf(id)) : Stream.of(id, jobOf(id)))
                .distinct()
                .toList();
    }

    private static String jobOf(String id) {
        return id.substring(0, id.indexOf('/'));
    }
}
