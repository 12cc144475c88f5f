package io.github.mrmaven.mojo;

import io.github.mrmaven.explain.FullDisk;
import io.github.mrmaven.maven.MavenExecutions;
import io.github.mrmaven.maven.ModuleContext;
import io.github.mrmaven.maven.ModuleReader;
import io.github.mrmaven.maven.PluginXml;
import io.github.mrmaven.maven.Settings;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.RepositorySystem;

/** The parameters that all goals share. They are strings so that a bad value is reported with the other errors. */
@SuppressWarnings("UnusedVariable") // Declared for Maven and for the help goal; PluginXml reads them.
public abstract class GoalMojo extends AbstractMojo {
    /** The jobs to test: for each an id, its drivers, and optionally its settings, inputs and outputs. */
    @Parameter
    private PlexusConfiguration jobs;

    /** Where the jobs run: embedded (the default), embedded-yarn or cluster. */
    @Parameter(property = "mr.engine")
    private String engine;

    /** Selects job or job/scenario, perhaps after artifactId and a colon; globs, separated by commas. */
    @Parameter(property = "mr.only")
    private String only;

    /**
     * Runs the one selected job on this file, folder or Hadoop URI, as scenario adhoc, with nothing to check. For
     * init, the data of the first scenario.
     */
    @Parameter(property = "mr.input")
    private String input;

    /** If true, failed scenarios are left to a check in a later Maven run. */
    @Parameter(property = "mr.deferFailure")
    private String deferFailure;

    /** If true, every warning about a scenario or its configuration is a failure. */
    @Parameter(property = "mr.strict")
    private String strict;

    /** If false, leaves Hadoop's own code in place wherever the plugin only makes it faster. */
    @Parameter(property = "mr.tuning")
    private String tuning;

    /** The Hadoop of the embedded engines. The default is the project's if that can run, or else the plugin's. */
    @Parameter(property = "mr.hadoopVersion")
    private String hadoopVersion;

    /** If true, skips every goal. */
    @Parameter(property = "mr.skip")
    private String skip;

    /** Seconds for one scenario; 0 for no limit. The default is 600, and on a cluster none. */
    @Parameter(property = "mr.timeout")
    private String timeout;

    /** If true, the drivers' JVM waits for a debugger on port 5005. Any other value replaces the debug options. */
    @Parameter(property = "mr.debug")
    private String debug;

    /** Options for the worker JVMs. The default is the property argLine. */
    @Parameter(property = "mr.argLine")
    private String argLine;

    /** The java launcher of the forked JVMs. The default is the toolchain's, or else Maven's own. */
    @Parameter(property = "mr.jvm")
    private String jvm;

    /** How many scenarios run at once: a number, or a multiple of the cores such as 0.5C. The default is 1. */
    @Parameter(property = "mr.forkCount")
    private String forkCount;

    /** If true, streams job.log to the console. */
    @Parameter(property = "mr.verbose")
    private String verbose;

    /** A Hadoop URI for the output of a run with mr.input on a cluster. It must not exist, and is never fetched. */
    @Parameter(property = "mr.output")
    private String output;

    /** The folder with the cluster's site files. The default is HADOOP_CONF_DIR. */
    @Parameter(property = "mr.hadoopConfDir")
    private String hadoopConfDir;

    /** The site's own jars, for the JVMs that talk to a cluster, as 'hadoop classpath' prints them. */
    @Parameter(property = "mr.clusterClasspath")
    private String clusterClasspath;

    /** Where the plugin works on a cluster. The default is mr-maven/artifactId below the user's HDFS home. */
    @Parameter(property = "mr.remoteRoot")
    private String remoteRoot;

    /** If true, inputs and outputs may have fixed paths on a cluster. */
    @Parameter(property = "mr.allowFixedPaths")
    private String allowFixedPaths;

    /** The Kerberos principal to log in as. The default is the ticket cache. */
    @Parameter(property = "mr.principal")
    private String principal;

    /** The keytab of that principal. */
    @Parameter(property = "mr.keytab")
    private String keytab;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private MojoExecution execution;

    @Inject
    private RepositorySystem resolver;

    @Inject
    private ProjectDependenciesResolver dependencies;

    @Inject
    private ToolchainManager toolchains;

    @Inject
    private LifecycleExecutor lifecycle;

    GoalMojo() {}

    abstract void execute(ModuleReader module, boolean bound)
            throws IOException, InterruptedException, MojoExecutionException;

    boolean isSkipped(Settings settings, boolean bound) {
        return settings.flag("skip")
                || (bound && Settings.SKIPS_OF_BOUND_GOALS.stream().anyMatch(settings::mavenFlag));
    }

    LifecycleExecutor lifecycle() {
        return lifecycle;
    }

    MavenExecutions executions() throws MojoExecutionException {
        return new MavenExecutions(lifecycle, session, execution);
    }

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (ModuleContext.isWatched(project)) {
            return;
        }
        Console console = new Console(getLog()::info, getLog()::warn, getLog()::error);
        Problems problems = new Problems();
        PluginXml xml = new PluginXml(session, project, execution);
        Settings settings = new Settings(xml, problems);
        boolean bound = execution.getSource() == MojoExecution.Source.LIFECYCLE;
        if (isSkipped(settings, bound)) {
            console.info(Settings.SKIPPED);
        } else {
            run(new ModuleReader(xml, settings, problems, resolver, dependencies, toolchains, console), bound);
        }
        // A check that was skipped, or selects fewer scenarios than the run did, must not swallow what was left to it.
        Set<String> unreported = ModuleContext.deferredFailures(project);
        if (!unreported.isEmpty()
                && execution.getGoal().equals("check")
                && !executions().isFollowedBy("check")
                && !settings.mavenFlag("maven.test.failure.ignore")) {
            throw failure(new UserError("These scenarios failed earlier in this build, and no check has reported them: "
                    + String.join(", ", unreported) + ". Their logs are in target/mr."));
        }
    }

    private void run(ModuleReader module, boolean bound) throws MojoExecutionException, MojoFailureException {
        try {
            execute(module, bound);
        } catch (UserError e) {
            throw failure(e);
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw failure(UserError.of(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("The build was interrupted", e);
        }
    }

    /** Maven would append the raw message of any cause, and users' bytes with it. */
    private MojoFailureException failure(UserError error) {
        if (getLog().isDebugEnabled()) {
            getLog().debug(error);
        }
        return new MojoFailureException(Console.readable(
                error.getMessage() + FullDisk.note(Path.of(project.getBuild().getDirectory()))));
    }
}
