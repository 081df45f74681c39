/** Inputs far larger than the heap. */
package org.dormer.compat.scale;
