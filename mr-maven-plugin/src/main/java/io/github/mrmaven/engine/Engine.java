package io.github.mrmaven.engine;

import io.github.mrmaven.fork.Forks;
import io.github.mrmaven.fork.JvmSetup;
import io.github.mrmaven.plan.Layout;
import io.github.mrmaven.protocol.EngineAddress;
import io.github.mrmaven.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a scenario runs, from Maven's side. {@code WorkerEngine} is the worker's. */
public interface Engine {
    /** One scenario's place in a running engine. Its folders are where {@code layout} says, below or at {@code root}. */
    record Place(EngineAddress address, String root, Layout layout) {}

    String name();

    /** The folders that a plan names. They may be stand-ins, so that planning and checking need no running engine. */
    Layout layout();

    /** How its workers are launched. */
    JvmSetup worker();

    /**
     * Others use it too. So it gets the packaged jar, what was staged is not trusted to stay, jobs have no time limit
     * by default, and paths outside the scenario's folder need permission.
     */
    default boolean isShared() {
        return false;
    }

    /** The folder of site files that results depend on. */
    default @Nullable Path siteFolder() {
        return null;
    }

    /** Names the storage that input is staged to. It changes when what was staged is lost. */
    String storageId(Forks forks) throws IOException, InterruptedException;

    /** Starts or reaches what is needed: the storage, and with {@code forDrivers} whatever runs jobs. */
    Place reach(Forks forks, String scenarioFolder, boolean forDrivers) throws IOException, InterruptedException;

    /** Removes what the plugin put outside {@code target/}. */
    default Request.Cleaned clean(Forks forks, Request.Clean request) throws IOException, InterruptedException {
        return new Request.Cleaned(List.of(), List.of());
    }
}
