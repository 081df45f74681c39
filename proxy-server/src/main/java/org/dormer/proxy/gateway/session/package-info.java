/** One client's variables, and the statements that the gateway answers itself. */
@NullMarked
package org.dormer.proxy.gateway.session;

import org.jspecify.annotations.NullMarked;
