/** Turns the configuration and the scenario folders into validated, immutable scenarios, before anything starts. */
@NullMarked
package io.github.mrmaven.plan;

import org.jspecify.annotations.NullMarked;
