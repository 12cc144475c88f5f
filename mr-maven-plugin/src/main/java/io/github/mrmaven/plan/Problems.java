package io.github.mrmaven.plan;

import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Collects configuration errors, so that one build reports them all. */
public final class Problems {
    private static final int MAX_TYPO_DISTANCE = 2;

    private final Set<String> found = new LinkedHashSet<>();

    public void add(String place, String problemAndFix) {
        found.add(place + ": " + problemAndFix);
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new UserError(
                    Words.count(found.size(), "configuration error") + ":\n  - " + String.join("\n  - ", found));
        }
    }

    /** The fix for an unknown name: the one that was probably meant, or else all that are valid. */
    public static String choose(String unknown, Collection<String> known) {
        return closest(unknown, known)
                .map(meant -> "Did you mean " + meant + "?")
                .orElse("Use one of: " + String.join(", ", new TreeSet<>(known)) + ".");
    }

    public static Optional<String> closest(String unknown, Collection<String> known) {
        ToIntFunction<String> distance = name -> LevenshteinDistance.getDefaultInstance()
                .apply(name.toLowerCase(Locale.ROOT), unknown.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(name -> distance.applyAsInt(name) <= MAX_TYPO_DISTANCE)
                .min(Comparator.comparingInt(distance));
    }
}
