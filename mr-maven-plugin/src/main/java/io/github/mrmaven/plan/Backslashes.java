package io.github.mrmaven.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Warns where a properties file's backslashes were probably meant as part of a Windows path or a pattern. */
final class Backslashes {
    private static final String FIX = " Write \\\\ for a backslash, or / in a path.";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.?)");
    private static final Pattern OWN_LINE =
            Pattern.compile("\\s*(?:(?:param|conf|counter|expect)\\.|input\\.from\\b|#\\s)");
    private static final Pattern DRIVE = Pattern.compile("[=:\\s][A-Za-z]:\\\\(?!\\\\)");

    private Backslashes() {}

    static List<String> warnings(String text) {
        List<String> lines = text.lines().toList();
        List<String> warnings = new ArrayList<>();
        boolean continued = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (!continued && line.matches("(?s)\\s*[#!].*")) {
                continue;
            }
            List<String> escaped = ESCAPE.matcher(line)
                    .results()
                    .map(escape -> escape.group(1))
                    .toList();
            String next = i + 1 < lines.size() ? lines.get(i + 1) : "";
            continued = escaped.contains("");
            if (continued && OWN_LINE.matcher(next).lookingAt()) {
                warnings.add("line " + (i + 1) + " ends with a backslash, so line " + (i + 2) + " becomes part of it."
                        + FIX);
            } else if ((continued && next.isBlank())
                    || DRIVE.matcher(line).find()
                    || escaped.stream().anyMatch(letter -> !"tnrfu\\ \t=:#!".contains(letter))) {
                warnings.add("line " + (i + 1) + " loses a backslash." + FIX);
            }
        }
        return warnings;
    }
}
