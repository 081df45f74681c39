package org.dormer.proxy.protocol;

/** What a statement that succeeds gives. */
public sealed interface Reply permits OkPacket, ResultSetReply {}
