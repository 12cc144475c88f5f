/** Counts words with a mapper, a combiner and a reducer. */
@NullMarked
package io.github.mrmaven.cases.wordcount;

import org.jspecify.annotations.NullMarked;
