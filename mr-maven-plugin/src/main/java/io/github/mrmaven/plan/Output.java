package io.github.mrmaven.plan;

import io.github.mrmaven.golden.Rules;

/**
 * One checked output.
 *
 * @param name its folder below {@code output/} and {@code expected/}; empty for those folders themselves
 * @param path in a {@link JobSpec} as configured, in a {@link Scenario} absolute
 */
public record Output(String name, String path, Rules rules) {}
