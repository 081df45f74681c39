/**
 * The connection to the backend: the client's commands pass over it, and Dormer's own run on it.
 */
@NullMarked
package org.dormer.proxy.relay.upstream;

import org.jspecify.annotations.NullMarked;
