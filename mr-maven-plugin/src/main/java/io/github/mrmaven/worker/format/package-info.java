/** Converts between Hadoop's file formats and rows of text. */
@NullMarked
package io.github.mrmaven.worker.format;

import org.jspecify.annotations.NullMarked;
