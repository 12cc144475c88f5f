/** The forked JVMs. Only this package and those below it import Hadoop, and they use no library of the plugin's. */
@NullMarked
package io.github.mrmaven.worker;

import org.jspecify.annotations.NullMarked;
