/** The proxy's relay, packet by packet: before real servers, and before a scripted one. */
package org.dormer.compat.relay;
