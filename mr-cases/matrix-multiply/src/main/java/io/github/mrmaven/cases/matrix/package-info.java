/** Multiplies two matrices with two chained jobs and the distributed cache. */
@NullMarked
package io.github.mrmaven.cases.matrix;

import org.jspecify.annotations.NullMarked;
