/** Many clients at once on one proxy with a small heap, some of which cancel or leave. */
package org.dormer.compat.load;
