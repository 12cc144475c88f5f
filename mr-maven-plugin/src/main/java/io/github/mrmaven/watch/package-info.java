/** Reruns scenarios after every save. It knows no Maven: a {@link WatchedModule} builds. */
@NullMarked
package io.github.mrmaven.watch;

import org.jspecify.annotations.NullMarked;
