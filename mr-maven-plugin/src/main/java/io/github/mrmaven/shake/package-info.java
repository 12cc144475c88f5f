/** Decides which variants a scenario is run under, and what their results mean. It starts nothing itself. */
@NullMarked
package io.github.mrmaven.shake;

import org.jspecify.annotations.NullMarked;
