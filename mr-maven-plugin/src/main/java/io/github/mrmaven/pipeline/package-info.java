/** The goals as plain Java. Each records what it did in target/, and trusts an earlier record only while its content is current. */
@NullMarked
package io.github.mrmaven.pipeline;

import org.jspecify.annotations.NullMarked;
