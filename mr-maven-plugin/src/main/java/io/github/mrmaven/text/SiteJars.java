package io.github.mrmaven.text;

/** Words the remedy for a class that a cluster's site files name, on both sides of the process boundary. */
public final class SiteJars {
    public static final String REMEDY = Words.pasteable(
            "Add the site's own jars with -Dmr.clusterClasspath=<jars>, in the form that 'hadoop classpath' prints.");

    private SiteJars() {}
}
