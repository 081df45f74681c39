package org.dormer.proxy.protocol;

import java.net.ProtocolException;
import org.dormer.driver.wire.PayloadWriter;

/**
 * The end of a reply that succeeded: an OK packet, or the EOF packet that ends rows.
 *
 * @param info such as "Rows matched: 1 Changed: 1 Warnings: 0"
 * @param stateChanges the entries of session tracking
 */
@SuppressWarnings("ArrayRecordComponent")
public record OkPacket(
    long affectedRows,
    long lastInsertId,
    int status,
    int warnings,
    byte[] info,
    byte[] stateChanges)
    implements Reply {
  public static final int HEADER = 0x00;
  public static final int END_HEADER = 0xfe;

  private static final byte[] NONE = {};
  private static final int MOST_WARNINGS = 0xffff;

  public OkPacket(long affectedRows, long lastInsertId, int status, int warnings) {
    this(affectedRows, lastInsertId, status, warnings, NONE, NONE);
  }

  public static OkPacket of(int status) {
    return new OkPacket(0, 0, status, 0);
  }

  /** Whether a payload ends rows. A row starts with the same byte only if it fills a packet. */
  public static boolean isEnd(int firstByte, int length) {
    return firstByte == END_HEADER && length < Packets.LONGEST;
  }

  /** Reads either form, as its first byte says. */
  public static OkPacket parse(byte[] payload, long capabilities) throws ProtocolException {
    PacketParser in = new PacketParser(payload);
    if (isOldEnd((int) in.integer(1), capabilities)) {
      int warnings = (int) in.integer(2);
      return new OkPacket(0, 0, (int) in.integer(2), warnings);
    }
    return new OkPacket(
        in.length(),
        in.length(),
        (int) in.integer(2),
        (int) in.integer(2),
        in.hasMore() ? in.sized() : NONE,
        in.hasMore() ? in.sized() : NONE);
  }

  /** The status of either form. The first 21 bytes of the payload are enough. */
  public static int status(byte[] payload, long capabilities) throws ProtocolException {
    PacketParser in = new PacketParser(payload);
    if (isOldEnd((int) in.integer(1), capabilities)) {
      in.skip(2);
    } else {
      in.length();
      in.length();
    }
    return (int) in.integer(2);
  }

  /** The same with further status flags. */
  public OkPacket with(int flags) {
    return new OkPacket(affectedRows, lastInsertId, status | flags, warnings, info, stateChanges);
  }

  /** The payload that starts with {@link #HEADER} or {@link #END_HEADER}. */
  public byte[] toPayload(int header, long capabilities) {
    PayloadWriter out = new PayloadWriter().integer(header, 1);
    int count = Math.min(warnings, MOST_WARNINGS);
    if (isOldEnd(header, capabilities)) {
      return out.integer(count, 2).integer(status, 2).toBytes();
    }
    boolean tracked =
        stateChanges.length > 0 && Capability.has(capabilities, Capability.SESSION_TRACK);
    out.length(affectedRows)
        .length(lastInsertId)
        .integer(tracked ? status | Status.SESSION_STATE_CHANGED : status, 2)
        .integer(count, 2);
    if (tracked || info.length > 0) {
      out.sized(info);
    }
    return (tracked ? out.sized(stateChanges) : out).toBytes();
  }

  private static boolean isOldEnd(int header, long capabilities) {
    return header == END_HEADER && !Capability.has(capabilities, Capability.DEPRECATE_EOF);
  }
}
