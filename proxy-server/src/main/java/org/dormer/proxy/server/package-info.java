/** Accepts clients, enforces the limits, and gives each client's commands to a handler. */
@NullMarked
package org.dormer.proxy.server;

import org.jspecify.annotations.NullMarked;
