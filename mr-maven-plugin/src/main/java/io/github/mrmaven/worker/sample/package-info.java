/** Measures what a run covers, and logs which records each step of its tasks takes and gives. */
@NullMarked
package io.github.mrmaven.worker.sample;

import org.jspecify.annotations.NullMarked;
