/** Turns what a worker observed into a verdict in the user's terms: the cause, the user's frames, the record, the remedy. */
@NullMarked
package io.github.mrmaven.explain;

import org.jspecify.annotations.NullMarked;
