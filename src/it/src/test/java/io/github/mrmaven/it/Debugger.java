package io.github.mrmaven.it;

import static java.util.Objects.requireNonNull;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/** A real debugger on a worker. */
record Debugger(VirtualMachine worker) {
    static final String ON_ANY_PORT = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";
    static final Pattern LISTENING = Pattern.compile("Listening for transport dt_socket at address: (\\d+)\n");

    /** To the worker that the build's log tells of. */
    static Debugger attach(String log) throws Exception {
        AttachingConnector socket = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = socket.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments
                .get("port")
                .setValue(LISTENING
                        .matcher(log)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1));
        VirtualMachine worker = socket.attach(arguments);
        ClassPrepareRequest loading = worker.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter("*.WordMapper");
        loading.enable();
        return new Debugger(worker);
    }

    BreakpointEvent runToMapper() throws InterruptedException {
        while (true) {
            EventSet events = requireNonNull(
                    worker.eventQueue().remove(Duration.ofMinutes(3).toMillis()));
            for (Event event : events) {
                if (event instanceof BreakpointEvent stop) {
                    return stop;
                }
                if (event instanceof ClassPrepareEvent loaded) {
                    worker.eventRequestManager()
                            .createBreakpointRequest(loaded.referenceType()
                                    .methodsByName("map")
                                    .get(0)
                                    .location())
                            .enable();
                }
            }
            events.resume();
        }
    }

    void resume() {
        worker.eventRequestManager().deleteAllBreakpoints();
        worker.resume();
    }
}
