/** The goals and their parameters. */
@NullMarked
package io.github.mrmaven.mojo;

import org.jspecify.annotations.NullMarked;
