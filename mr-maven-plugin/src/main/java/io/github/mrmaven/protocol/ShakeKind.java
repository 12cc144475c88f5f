package io.github.mrmaven.protocol;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A way in which a real cluster may differ from a small test. */
public enum ShakeKind {
    SPLITS("[1-9]\\d{0,2}|max"),
    REDUCERS("[1-9]\\d{0,2}"),
    COMBINER("never|once|repeated"),
    ORDER("reversed|shuffled-\\d{1,3}"),
    RETRY("midway|late"),
    ISOLATION("tasks"),
    CONTRACTS("observed|heap-sort|spread-by-(?:key|task)-\\d{1,3}");

    private final String choices;

    ShakeKind(String choices) {
        this.choices = choices;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<ShakeKind> labelled(String label) {
        return Arrays.stream(values())
                .filter(kind -> kind.label().equals(label))
                .findFirst();
    }

    boolean allows(String choice) {
        return choice.matches(choices);
    }
}
