package io.github.mrmaven.worker.engine;

import io.github.mrmaven.worker.agent.Internals;
import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.agent.Patch.At;
import java.util.Map;

/** Leaves out JMX and the metrics system, which nobody reads here. They are slow to start, and keep every task alive. */
public final class MetricsHooks {
    private static final String METRICS_SYSTEM = "org.apache.hadoop.metrics2.impl.MetricsSystemImpl";

    private MetricsHooks() {}

    @Patch(type = METRICS_SYSTEM, method = "start", at = At.SHORTCUT, optional = true)
    public static boolean skipStart() {
        return true;
    }

    @Patch(type = "org.apache.hadoop.metrics2.util.MBeans", method = "register", at = At.SHORTCUT, optional = true)
    public static boolean skipJmx() {
        return true;
    }

    /** It would load the request and reply classes of every call of a protocol. */
    @Patch(
            type = "org.apache.hadoop.ipc.metrics.RpcDetailedMetrics",
            method = "init",
            at = At.SHORTCUT,
            optional = true)
    public static boolean skipCallMetrics() {
        return true;
    }

    @Patch(type = METRICS_SYSTEM, method = "register", arity = 3, at = At.RETURN, optional = true)
    public static Object forgetSource(Object source, Object system) {
        synchronized (system) {
            Internals.get(system, "allSources", Map.class).clear();
            Internals.get(system, "namedCallbacks", Map.class).clear();
        }
        return source;
    }
}
