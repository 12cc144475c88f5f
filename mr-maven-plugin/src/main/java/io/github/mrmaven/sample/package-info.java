/** Picks the few lines of real data that take a job through all the code that the whole data does. */
@NullMarked
package io.github.mrmaven.sample;

import org.jspecify.annotations.NullMarked;
