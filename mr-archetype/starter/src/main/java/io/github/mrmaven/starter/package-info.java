/** A MapReduce job that adds up the views of each page. */
@NullMarked
package io.github.mrmaven.starter;

import org.jspecify.annotations.NullMarked;
