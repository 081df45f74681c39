package org.dormer.proxy.protocol;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import org.dormer.driver.wire.PayloadWriter;

/** The COM_ codes: the first byte of a client's command. */
public enum CommandCode {
  QUIT(0x01),
  INIT_DB(0x02),
  QUERY(0x03),
  FIELD_LIST(0x04),
  STATISTICS(0x09),
  PROCESS_KILL(0x0c),
  PING(0x0e),
  CHANGE_USER(0x11),
  BINLOG_DUMP(0x12),
  PREPARE(0x16),
  EXECUTE(0x17),
  SEND_LONG_DATA(0x18),
  CLOSE_STATEMENT(0x19),
  RESET_STATEMENT(0x1a),
  SET_OPTION(0x1b),
  FETCH(0x1c),
  BINLOG_DUMP_GTID(0x1e),
  RESET_CONNECTION(0x1f),
  /** Any other, and the empty message. */
  OTHER(0x00);

  private static final CommandCode[] BY_CODE = new CommandCode[256];

  static {
    Arrays.fill(BY_CODE, OTHER);
    for (CommandCode command : values()) {
      BY_CODE[command.code] = command;
    }
  }

  private final int code;

  CommandCode(int code) {
    this.code = code;
  }

  /** Of a message with its packet headers. */
  public static CommandCode of(ByteBuf message) {
    return message.readableBytes() == Packets.HEADER
        ? OTHER
        : BY_CODE[message.getUnsignedByte(message.readerIndex() + Packets.HEADER)];
  }

  public static CommandCode of(byte[] payload) {
    return payload.length == 0 ? OTHER : BY_CODE[payload[0] & 0xff];
  }

  /** What follows the first byte of a command. */
  public static byte[] argument(byte[] payload) {
    return Arrays.copyOfRange(payload, 1, payload.length);
  }

  /** The start of this command's payload. */
  public PayloadWriter begin() {
    return new PayloadWriter().integer(code, 1);
  }

  /** Whether the id of a prepared statement follows the first byte. */
  public boolean namesStatement() {
    return switch (this) {
      case EXECUTE, SEND_LONG_DATA, CLOSE_STATEMENT, RESET_STATEMENT, FETCH -> true;
      default -> false;
    };
  }
}
