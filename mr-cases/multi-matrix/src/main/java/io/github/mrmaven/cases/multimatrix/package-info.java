/** Computes a matrix formula with MultipleInputs, MultipleOutputs and SequenceFiles. */
@NullMarked
package io.github.mrmaven.cases.multimatrix;

import org.jspecify.annotations.NullMarked;
