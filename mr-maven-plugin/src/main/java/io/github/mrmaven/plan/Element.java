package io.github.mrmaven.plan;

import java.util.List;

/**
 * An element of the plugin's configuration. We read the XML ourselves because Maven's binding stops at the first
 * unknown element, and can't tell an empty one from an absent one.
 */
public record Element(String name, String text, List<Element> children) {}
