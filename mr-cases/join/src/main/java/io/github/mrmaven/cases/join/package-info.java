/** Joins students with their classes on the reduce side. */
@NullMarked
package io.github.mrmaven.cases.join;

import org.jspecify.annotations.NullMarked;
