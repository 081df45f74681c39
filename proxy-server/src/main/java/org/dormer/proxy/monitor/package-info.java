/** Health and Prometheus metrics over HTTP. */
@NullMarked
package org.dormer.proxy.monitor;

import org.jspecify.annotations.NullMarked;
