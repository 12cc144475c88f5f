/** What the plugin learns from Maven: configuration, dependencies, and the rest of the build. */
@NullMarked
package io.github.mrmaven.maven;

import org.jspecify.annotations.NullMarked;
