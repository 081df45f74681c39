/** The settings of {@code dormer proxy}, from its arguments, environment and file. */
@NullMarked
package org.dormer.proxy.config;

import org.jspecify.annotations.NullMarked;
