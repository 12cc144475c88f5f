package io.github.mrmaven.run;

import io.github.mrmaven.engine.Engine;
import io.github.mrmaven.files.Parallel;
import io.github.mrmaven.fork.Forks;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.report.Console;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Takes the scenarios of one project to an engine, {@code forkCount} at a time. */
public final class EngineClient {

    public final Engine engine;
    public final Forks forks;
    private final ProjectCode code;
    private final int forkCount;
    private final boolean fixedPathsAllowed;
    private final Console console;
    private @Nullable Boolean tasksMayOverlap;

    public EngineClient(
            Engine engine, Forks forks, ProjectCode code, int forkCount, boolean fixedPathsAllowed, Console console) {
        this.engine = engine;
        this.forks = forks;
        this.code = code;
        this.forkCount = forkCount;
        this.fixedPathsAllowed = fixedPathsAllowed;
        this.console = console;
    }

    String storageId() throws IOException, InterruptedException {
        return engine.storageId(forks);
    }

    /** Starts or reaches the engine, if that has not happened yet. */
    public Placement place(Scenario scenario, boolean forDrivers, boolean mayOverlap)
            throws IOException, InterruptedException {
        Engine.Place place = engine.reach(forks, Placement.folderName(scenario), forDrivers);
        List<String> tests =
                code.tests().classpath().stream().map(Path::toString).toList();
        Location location = new Location(
                place.address(),
                place.root(),
                classpath(),
                behindHadoop(),
                code.related().stream().map(Path::toString).toList(),
                tests,
                code.shipment(engine.isShared()),
                mayOverlap && !scenario.usesTests() && tasksMayOverlap());
        Placement placement = new Placement(scenario, location, engine.layout(), place.layout());
        if (!fixedPathsAllowed) {
            placement.refuseOutputsBesideNew();
        }
        return placement;
    }

    private synchronized boolean tasksMayOverlap() {
        if (tasksMayOverlap == null) {
            // Small inputs gain nothing from it, and a library's static state is not known.
            tasksMayOverlap = !forks.options().smallInput()
                    && code.shipped().isEmpty()
                    && code.own().stream().allMatch(entry -> Uncheck.apply(StaticState::isAbsentFrom, entry));
        }
        return tasksMayOverlap;
    }

    List<String> behindHadoop() {
        return code.behindHadoop().stream().map(Path::toString).toList();
    }

    /** The project's, without what the worker has already. */
    List<String> classpath() {
        Set<Path> hadoopsOwn = new HashSet<>(forks.module().hadoop().client());
        // A job's own loader has what the job ships, whatever Hadoop has.
        code.shipped().forEach(hadoopsOwn::remove);
        return code.classpath().stream()
                .filter(entry -> !hadoopsOwn.contains(entry))
                .map(Path::toString)
                .toList();
    }

    public Consumer<String> progress(Scenario scenario) {
        return new ProgressLines(scenario.id(), console);
    }

    public <R extends Serializable> R call(Scenario scenario, Request<R> request)
            throws IOException, InterruptedException {
        return forks.call(request, progress(scenario));
    }

    /** Gives the results in the scenarios' order. */
    public <T> List<T> forEach(List<Scenario> scenarios, Parallel.Task<Scenario, T> task)
            throws IOException, InterruptedException {
        return Parallel.map(scenarios, forkCount, task);
    }

    /** How many workers one of so many scenarios may have. A debugger or an agent has only one. */
    public int spareCores(int scenarios) {
        return forks.options().needsOwnDriverWorker()
                ? 1
                : Runtime.getRuntime().availableProcessors() / Math.min(forkCount, scenarios);
    }
}
