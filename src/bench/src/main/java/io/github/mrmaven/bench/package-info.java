/** Times the plugin beside what a hand-written test does with stock Hadoop. */
@NullMarked
package io.github.mrmaven.bench;

import org.jspecify.annotations.NullMarked;
