/** A plan that is used again gives what a new one would. */
package org.dormer.compat.reuse;
