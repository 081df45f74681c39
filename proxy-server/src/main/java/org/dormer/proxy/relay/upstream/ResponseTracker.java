package org.dormer.proxy.relay.upstream;

import io.netty.buffer.ByteBuf;
import java.net.ProtocolException;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketParser;
import org.dormer.proxy.protocol.Packets;
import org.dormer.proxy.protocol.Status;

/**
 * Follows the backend's replies to know where each ends. Sequence numbers cannot tell, since they
 * wrap around.
 */
final class ResponseTracker {
  private static final int FILE_REQUEST = 0xfb;

  /** Enough of a payload for the status of an OK, and for all that follows a prepare. */
  private static final int HEAD = 21;

  private enum Awaited {
    NOTHING,
    ANY_MESSAGE,
    RESULT,
    /** The client sends a file, and then the backend a result. */
    FILE,
    COLUMNS,
    END_OF_COLUMNS,
    ROWS,
    PREPARED,
    DEFINITIONS
  }

  private final long capabilities;
  private Awaited awaited = Awaited.NOTHING;
  private long definitions;
  private int status;

  private final byte[] head = new byte[HEAD];
  private int headSize;
  private int header;
  private int headerSize;
  private int unread;
  private int firstLength;
  private boolean continued;
  private int nextSequence;

  ResponseTracker(long capabilities, int status) {
    this.capabilities = capabilities;
    this.status = status;
  }

  /** Starts on the reply to a command whose last packet had this sequence number. */
  void expect(CommandCode command, int sequence) {
    nextSequence = sequence + 1;
    awaited =
        switch (command) {
          case QUIT, SEND_LONG_DATA, CLOSE_STATEMENT -> Awaited.NOTHING;
          case STATISTICS -> Awaited.ANY_MESSAGE;
          case PREPARE -> Awaited.PREPARED;
          case FETCH, FIELD_LIST, BINLOG_DUMP, BINLOG_DUMP_GTID -> Awaited.ROWS;
          default -> Awaited.RESULT;
        };
  }

  boolean isComplete() {
    return awaited == Awaited.NOTHING;
  }

  boolean awaitsFile() {
    return awaited == Awaited.FILE;
  }

  boolean isBetweenMessages() {
    return headerSize == 0 && !continued;
  }

  int nextSequence() {
    return nextSequence;
  }

  /** The last flags that the backend sent. */
  int status() {
    return status;
  }

  /** Follows a piece of the reply, which may start and end anywhere. */
  void scan(ByteBuf bytes) throws ProtocolException {
    for (int at = bytes.readerIndex(), end = bytes.writerIndex(); at < end; ) {
      if (headerSize < Packets.HEADER) {
        header = header >>> 8 | bytes.getByte(at++) << 24;
        if (++headerSize < Packets.HEADER) {
          continue;
        }
        unread = header & Packets.LONGEST;
        if (!continued) {
          firstLength = unread;
          headSize = 0;
        }
      }
      int available = Math.min(unread, end - at);
      int kept = Math.min(available, HEAD - headSize);
      bytes.getBytes(at, head, headSize, kept);
      headSize += kept;
      at += available;
      unread -= available;
      if (unread == 0) {
        headerSize = 0;
        nextSequence = (header >>> 24) + 1;
        continued = (header & Packets.LONGEST) == Packets.LONGEST;
        if (!continued) {
          follow(head, firstLength);
        }
      }
    }
  }

  /** Follows one message, of which only the head is needed. */
  void follow(byte[] payload, int length) throws ProtocolException {
    int first = length == 0 ? -1 : payload[0] & 0xff;
    awaited = first == ErrPacket.HEADER ? Awaited.NOTHING : after(first, payload, length);
  }

  /** The client has sent the empty message that ends a file. */
  void endFile(int sequence) {
    expect(CommandCode.QUERY, sequence);
  }

  private Awaited after(int first, byte[] payload, int length) throws ProtocolException {
    boolean separated = !Capability.has(capabilities, Capability.DEPRECATE_EOF);
    return switch (awaited) {
      case NOTHING, ANY_MESSAGE -> Awaited.NOTHING;
      case RESULT, FILE -> {
        if (first == OkPacket.HEADER || OkPacket.isEnd(first, length)) {
          yield afterEnd(payload);
        } else if (first == FILE_REQUEST) {
          yield Awaited.FILE;
        }
        definitions = new PacketParser(payload).length();
        yield Awaited.COLUMNS;
      }
      case COLUMNS ->
          --definitions > 0 ? Awaited.COLUMNS : separated ? Awaited.END_OF_COLUMNS : Awaited.ROWS;
      case END_OF_COLUMNS ->
          (OkPacket.status(payload, capabilities) & Status.CURSOR_EXISTS) != 0
              ? afterEnd(payload)
              : Awaited.ROWS;
      case ROWS -> OkPacket.isEnd(first, length) ? afterEnd(payload) : Awaited.ROWS;
      case PREPARED -> {
        PacketParser counts = new PacketParser(payload).skip(5);
        definitions = 0;
        for (long count : new long[] {counts.integer(2), counts.integer(2)}) {
          definitions += count > 0 && separated ? count + 1 : count;
        }
        yield definitions > 0 ? Awaited.DEFINITIONS : Awaited.NOTHING;
      }
      case DEFINITIONS -> --definitions > 0 ? Awaited.DEFINITIONS : Awaited.NOTHING;
    };
  }

  private Awaited afterEnd(byte[] payload) throws ProtocolException {
    status = OkPacket.status(payload, capabilities);
    return (status & Status.MORE_RESULTS) != 0 ? Awaited.RESULT : Awaited.NOTHING;
  }

  /** Whether a payload, if it comes next, is an {@link OkPacket} of either form. */
  boolean isOk(byte[] payload) {
    int first = payload.length == 0 ? -1 : payload[0] & 0xff;
    return OkPacket.isEnd(first, payload.length)
        || (first == OkPacket.HEADER && awaited == Awaited.RESULT);
  }

  void setStatus(int flags) {
    status = flags;
  }
}
