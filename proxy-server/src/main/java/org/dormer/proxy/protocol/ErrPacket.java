package org.dormer.proxy.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.ProtocolException;
import java.sql.SQLException;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;

/** The ERR packet, to and from an exception. */
public final class ErrPacket {
  public static final int HEADER = 0xff;

  private static final int UNKNOWN_ERROR = 1105;
  private static final String GENERAL_STATE = "HY000";

  private ErrPacket() {}

  public static boolean is(byte[] payload) {
    return payload.length > 0 && payload[0] == (byte) HEADER;
  }

  public static SQLException parse(byte[] payload, CharacterSet text) throws ProtocolException {
    PacketParser in = new PacketParser(payload).skip(1);
    int code = (int) in.integer(2);
    boolean hasState = in.hasMore() && payload[3] == '#';
    String state = hasState ? new String(in.skip(1).raw(5), US_ASCII) : GENERAL_STATE;
    return new SQLException(text.decode(in.rest()), state, code);
  }

  /** The code that a client is sent, which is never zero. */
  public static int code(SQLException error) {
    int code = error.getErrorCode();
    return code > 0 && code < 0xffff ? code : UNKNOWN_ERROR;
  }

  /** Before the greeting there are no capabilities, and so no SQLSTATE. */
  public static byte[] toPayload(SQLException error, long capabilities, CharacterSet text) {
    PayloadWriter out = new PayloadWriter().integer(HEADER, 1).integer(code(error), 2);
    if (Capability.has(capabilities, Capability.PROTOCOL_41)) {
      String state = error.getSQLState();
      out.raw(
          ("#" + (state != null && state.length() == 5 ? state : GENERAL_STATE))
              .getBytes(US_ASCII));
    }
    return out.raw(text.encode(String.valueOf(error.getMessage()))).toBytes();
  }
}
