package org.dormer.proxy.server;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.sql.SQLException;

/**
 * Serves one client.
 *
 * <p>{@link #connect}, {@link #handle} and {@link #close} run on workers, and may block. They never
 * overlap, each sees what the one before did, and what they write is flushed when they return. The
 * other methods, and the handler's constructor, run on an event loop and must not block. Of those,
 * only {@link #interrupt} is called while a worker is busy with this client.
 *
 * <p>An SQLException is sent to the client as an error. An IOException ends the connection.
 */
public interface Handler {
  /**
   * {@linkplain Client#greet Greets} and authenticates the client, up to the final OK. Any
   * exception ends the connection.
   */
  void connect() throws IOException, SQLException;

  /** Answers one command. After COM_QUIT, call {@link Client#disconnect}. */
  void handle(byte[] command) throws IOException, SQLException;

  /** Whether a server that drains should wait, as it should for an open transaction. */
  boolean hasUnfinishedWork();

  /** The client has left, so a running {@link #connect} or {@link #handle} should end soon. */
  void interrupt();

  /** Frees everything. It is called once and last, even if {@link #connect} failed. */
  void close();

  /**
   * Lets a handler work on the event loop between commands. It is called whenever the client's link
   * changes or is {@linkplain Client#wake woken}.
   *
   * @return whether the handler is ready for the client's next message
   */
  default boolean advance() throws IOException {
    return true;
  }

  /**
   * Offers a message, with its packet headers, before it goes to a worker.
   *
   * @return whether the handler took the message, and with it the duty to release it
   */
  default boolean take(ByteBuf message) {
    return false;
  }
}
