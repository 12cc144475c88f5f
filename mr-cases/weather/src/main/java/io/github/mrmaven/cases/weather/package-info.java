/** Finds the two hottest days of each month with a secondary sort. */
@NullMarked
package io.github.mrmaven.cases.weather;

import org.jspecify.annotations.NullMarked;
