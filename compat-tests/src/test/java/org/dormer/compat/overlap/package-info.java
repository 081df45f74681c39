/** Another client writes in the middle of a statement, which must still act as one. */
package org.dormer.compat.overlap;
