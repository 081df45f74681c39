/** Chosen statements, each of which must get the modern engine's answer from an old one. */
@NullMarked
package org.dormer.compat.sql;

import org.jspecify.annotations.NullMarked;
