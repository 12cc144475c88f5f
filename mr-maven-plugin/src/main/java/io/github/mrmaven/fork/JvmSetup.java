package io.github.mrmaven.fork;

import io.github.mrmaven.protocol.ForkKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What sets one kind of forked JVM apart.
 *
 * @param classpath for a worker, what comes before Hadoop's client
 * @param environment changes to Maven's; an empty value removes the variable
 * @param siteJars for a worker, what comes after it
 */
public record JvmSetup(
        ForkKind kind,
        List<Path> classpath,
        List<Path> siteJars,
        List<String> arguments,
        Map<String, String> environment) {}
