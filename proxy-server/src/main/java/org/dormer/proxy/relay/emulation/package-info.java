/** Answers the statements that the backend cannot run, as MySQL 8 would. */
@NullMarked
package org.dormer.proxy.relay.emulation;

import org.jspecify.annotations.NullMarked;
