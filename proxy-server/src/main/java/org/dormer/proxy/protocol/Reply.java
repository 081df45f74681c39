package org.dormer.proxy.protocol;

/** The reply to a successful statement: an OK packet or a result set. */
public sealed interface Reply permits OkPacket, ResultSetReply {}
