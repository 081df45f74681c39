package org.dormer.proxy.protocol;

import java.io.IOException;

/** The peer sent a message beyond the limit. */
public final class MessageTooLargeException extends IOException {
  private static final long serialVersionUID = 1;

  MessageTooLargeException(int limit) {
    super("Got a packet bigger than the proxy's limit of " + limit + " bytes");
  }
}
