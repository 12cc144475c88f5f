package io.github.mrmaven.protocol;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exception and its causes, outermost first, free of the classes that only the worker has. */
public record Thrown(List<Cause> chain) implements Serializable {
    /** The type of a failure that YARN tells without a stack. */
    public static final String BARE_DIAGNOSTICS = "YARN";

    private static final int MAX_CAUSES = 20;
    private static final int MAX_FRAMES = 100;
    /** A type without a package is known only by its place. A cause may have no frames of its own. */
    private static final Pattern PRINTED_HEADING = Pattern.compile(
            "(?s)((?:[\\w$]++\\.)++[\\w$]++|(?<=^Error: |^Caused by: )[\\w$]++)(?:: (.*?))?(?=\\R\\t(?:at |\\.\\.\\. \\d|Suppressed: )|\\s*+\\z)");
    /** What YARN says between a master's exit code and its standard error, which holds the cause. */
    private static final Pattern MASTERS_LAUNCH = Pattern.compile(
            "(?s)Failing this attempt\\.Diagnostics: [^\\n]*Exception from container-launch.*bytes of stderr :\\R(?=\\S)");

    private static final Pattern PRINTED_FRAME = Pattern.compile("(?m)^\\tat (?:\\S*/)?(\\S.*)$");
    private static final Pattern NOT_THE_USERS = Pattern.compile(
            "(?:javax?|jdk|sun|com\\.sun|org\\.apache\\.hadoop(?!\\.examples\\.)|io\\.github\\.mrmaven\\.worker)\\.");
    private static final int MAX_MESSAGE_CHARS = 10_000;

    /** One exception of a chain. Each frame is like {@code com.acme.Parser.parse(Parser.java:31)}. */
    public record Cause(String type, String message, List<String> frames) implements Serializable {}

    public static Thrown of(Throwable thrown) {
        List<Cause> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && chain.size() < MAX_CAUSES; cause = next(cause)) {
            String message = Objects.toString(cause.getMessage(), "");
            chain.add(new Cause(
                    cause.getClass().getName(),
                    message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS)),
                    frames(cause.getStackTrace())));
        }
        return new Thrown(chain);
    }

    /** "Cannot initialize Cluster" keeps its reason as a suppressed exception. */
    private static @Nullable Throwable next(Throwable thrown) {
        boolean reasonSuppressed = thrown.getSuppressed().length > 0
                && String.valueOf(thrown.getMessage()).startsWith("Cannot initialize Cluster");
        return reasonSuppressed ? thrown.getSuppressed()[0] : thrown.getCause();
    }

    /** Reads a printed stack trace, which is all that YARN passes on. Text without one becomes a bare message. */
    public static Thrown parse(String diagnostics) {
        Matcher launch = MASTERS_LAUNCH.matcher(diagnostics);
        if (launch.find()) {
            // Not parsed further: a stack there may be only a logger's complaint.
            return new Thrown(
                    List.of(new Cause(BARE_DIAGNOSTICS, launch.replaceFirst("").strip(), List.of())));
        }
        List<Cause> chain = new ArrayList<>();
        boolean hasStack = PRINTED_FRAME.matcher(diagnostics).find();
        for (String part : diagnostics.split("\\R(?=Caused by: )", MAX_CAUSES)) {
            Matcher heading = PRINTED_HEADING.matcher(part);
            if (hasStack && heading.find()) {
                List<String> frames = PRINTED_FRAME
                        .matcher(part)
                        .results()
                        .map(frame -> frame.group(1))
                        .limit(MAX_FRAMES)
                        .toList();
                chain.add(new Cause(
                        heading.group(1), Objects.toString(heading.group(2), "").strip(), frames));
            }
        }
        return new Thrown(
                chain.isEmpty() ? List.of(new Cause(BARE_DIAGNOSTICS, diagnostics.strip(), List.of())) : chain);
    }

    public static Thrown stackOf(Thread thread) {
        return new Thrown(List.of(new Cause("", "", frames(thread.getStackTrace()))));
    }

    public static List<String> frames(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .limit(MAX_FRAMES)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")")
                .toList();
    }

    /** False for the frames of the JDK, of Hadoop and of the worker. */
    public static boolean isUserFrame(String frame) {
        return !NOT_THE_USERS.matcher(frame).lookingAt();
    }

    public Cause root() {
        return chain.get(chain.size() - 1);
    }

    /** Every type and message, as {@code expect.failure} searches them. */
    public String text() {
        return chain.stream()
                .map(cause -> cause.type() + ": " + cause.message())
                .collect(joining("\n"));
    }
}
