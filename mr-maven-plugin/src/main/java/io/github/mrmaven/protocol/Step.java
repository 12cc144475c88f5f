package io.github.mrmaven.protocol;

import java.io.Serializable;
import java.util.List;

/** One driver and its arguments. */
public record Step(String mainClass, List<String> args) implements Serializable {}
