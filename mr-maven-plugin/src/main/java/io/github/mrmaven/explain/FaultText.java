package io.github.mrmaven.explain;

import io.github.mrmaven.plan.Layout;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.LocalPath;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.Visible;
import io.github.mrmaven.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts an exception chain down to what the user wrote and what finally went wrong. */
record FaultText(Scenario scenario, Path classes, boolean onCluster) {
    /** A split of several files starts with "Paths:". */
    private static final Pattern FILE_SPLIT = Pattern.compile("(?!Paths:)(.+):(\\d{1,18})\\+(\\d{1,18})");

    private static final int FRAMES = 6;
    private static final int MESSAGE_LINES = 6;
    private static final int LINE_CHARS = 500;
    private static final Pattern PACKAGE = Pattern.compile("^(?:[^.(]+\\.)*(?=[^.(]+\\.[^.(]+\\()");

    /** YARN's messages have it before each path; the driver never sees it. */
    private static final Pattern SCENARIO_ROOT =
            Pattern.compile(Pattern.quote(Location.EMBEDDED_ROOT) + "scenarios/[^/]+");

    List<String> failure(Fault fault) {
        List<String> lines = new ArrayList<>();
        List<Thrown.Cause> chain = fault.thrown().chain();
        for (int i = 0; i < chain.size(); i++) {
            Thrown.Cause cause = chain.get(i);
            boolean isRoot = i == chain.size() - 1;
            if (isRoot || addsSomething(cause, chain.get(i + 1))) {
                String heading = (lines.isEmpty() ? "" : "caused by ")
                        + Words.simpleName(cause.type())
                        + (cause.message().isEmpty() ? "" : ": " + cause.message());
                heading.lines()
                        .takeWhile(line -> !line.startsWith("\tat "))
                        .limit(MESSAGE_LINES)
                        .forEach(line -> lines.add(
                                Words.abbreviate(SCENARIO_ROOT.matcher(line).replaceAll(""), LINE_CHARS)));
                // A cause that came from another JVM has no frames of the user's; its wrapper does.
                List<String> frames = chain.subList(0, i + 1).stream()
                        .map(this::userFrames)
                        .reduce(List.of(), (outer, inner) -> inner.isEmpty() ? outer : inner);
                lines.addAll(
                        frames.stream().filter(frame -> !lines.contains(frame)).toList());
            }
        }
        position(fault).ifPresent(lines::add);
        if (onCluster && fault.onCluster() != null) {
            lines.addAll(place(fault.onCluster()));
        }
        return lines;
    }

    private List<String> place(Fault.OnCluster task) {
        List<String> lines = new ArrayList<>();
        if (task.split() != null) {
            Matcher range = FILE_SPLIT.matcher(task.split());
            lines.add(
                    range.matches()
                            ? "while mapping " + nameOnCluster(range.group(1)) + ", in the split of "
                                    + Words.count(Long.parseLong(range.group(3)), "byte") + " at byte " + range.group(2)
                            : "while mapping the split "
                                    + Visible.row(task.split().strip()));
        }
        lines.add((task.attempt() == null ? "The logs: " : "The log of " + task.attempt() + ": ")
                + "yarn logs -applicationId " + task.application());
        return lines;
    }

    private String nameOnCluster(String uri) {
        String standIn = Layout.CLUSTER.base();
        return scenario.inputs().stream()
                .filter(input -> uri.endsWith(input.destination().replace(standIn, "")))
                .max(Comparator.comparingInt(input -> input.destination().length()))
                .map(Scenario.InputFile::name)
                .orElse(uri);
    }

    List<String> stuck(Fault fault) {
        Thrown.Cause stack = fault.thrown().root();
        List<String> lines = new ArrayList<>(List.of("It was at:"));
        stack.frames().stream()
                .limit(1)
                .filter(frame -> !Thrown.isUserFrame(frame))
                .map(FaultText::shown)
                .forEach(lines::add);
        lines.addAll(userFrames(stack));
        position(fault).ifPresent(lines::add);
        return lines.size() == 1 ? List.of() : lines;
    }

    private static boolean addsSomething(Thrown.Cause wrapper, Thrown.Cause cause) {
        // The JDK names a program that it can't start only in the wrapper.
        boolean isTelling = wrapper.frames().stream()
                .limit(1)
                .anyMatch(frame -> Thrown.isUserFrame(frame) || frame.startsWith("java.lang.ProcessBuilder."));
        return isTelling && !wrapper.message().isEmpty() && !wrapper.message().startsWith(cause.type());
    }

    /** The project's own frames or, where the job comes from a library, all that are not Hadoop's. */
    private List<String> userFrames(Thrown.Cause cause) {
        Predicate<String> inProject = frame -> Files.exists(
                classes.resolve(frame.replaceFirst("\\.[^.(]*\\(.*", "").replace('.', '/') + ".class"));
        Predicate<String> wanted = cause.frames().stream().anyMatch(inProject) ? inProject : Thrown::isUserFrame;
        // A method that follows itself is the compiler's bridge, or recursion.
        List<String> frames = new ArrayList<>();
        String previousMethod = "";
        for (String frame : cause.frames()) {
            String method = frame.substring(0, Math.max(0, frame.indexOf('(')));
            if (wanted.test(frame) && !method.equals(previousMethod) && frames.size() < FRAMES) {
                frames.add(shown(frame));
            }
            previousMethod = method;
        }
        return frames;
    }

    private static String shown(String frame) {
        return "  at " + PACKAGE.matcher(frame).replaceFirst("");
    }

    private Optional<String> position(Fault fault) {
        Fault.Position at = fault.position();
        if (at == null) {
            return Optional.empty();
        }
        String content = at.content() == null ? null : Visible.row(at.content());
        if (!at.activity().equals("mapping")) {
            return Optional.of("while " + at.activity() + (content == null ? "" : " the key " + content)
                    + (at.value() == null ? "" : ", at the value " + Visible.row(at.value())));
        }
        String file = scenario.inputs().stream()
                .filter(input -> input.destination().equals(at.file())
                        || LocalPath.stored("file:" + at.file())
                                .filter(input.destination()::equals)
                                .isPresent())
                .map(Scenario.InputFile::name)
                .findFirst()
                .orElse(at.file());
        return Optional.of("while mapping" + (file == null ? "" : " " + file)
                + (at.line() > 0 ? ", line " + at.line() : "") + (content == null ? "" : ": " + content));
    }
}
