/** Reads output folders and golden files as datasets of rows, compares them, and writes golden files. */
@NullMarked
package io.github.mrmaven.golden;

import org.jspecify.annotations.NullMarked;
