package org.dormer.proxy.relay.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.ProtocolException;
import java.util.HexFormat;
import java.util.Map;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.Packets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseTrackerTest {
  private static final Map<String, String> MESSAGES =
      Map.of(
          "ok", "00fc0001fd00000102000000",
          "ok+", "0000000a000000",
          "error", "ff2505233730313030",
          "column", "03646566000000016100",
          "eof", "fe00000200",
          "eof+", "fe00000a00",
          "cursor", "fe00004200",
          "end", "fe000002000000",
          "end+", "fe00000a000000",
          "file", "fb6162");

  /** Any other word is a message in hexadecimal. The rows here look like an OK or a request. */
  @ParameterizedTest
  @CsvSource({
    "QUERY, false, ok",
    "QUERY, false, error",
    "QUERY, false, 02 column column eof 0000 fbfb eof",
    "QUERY, true, 02 column column 0000 fbfb end",
    "QUERY, true, 01 column end",
    "QUERY, false, 01 column eof 0161 error",
    "QUERY, false, ok+ 01 column eof+ 0161 eof+ ok",
    "QUERY, true, 01 column end+ ok+ error",
    "EXECUTE, false, 01 column cursor",
    "FETCH, false, 000001 000002 cursor",
    "PREPARE, false, 000100000000000000000000",
    "PREPARE, false, 000100000001000200000000 column column eof column eof",
    "PREPARE, true, 000100000001000200000000 column column column",
    "FIELD_LIST, false, column column eof",
    "STATISTICS, false, 557074696d65",
    "SET_OPTION, false, eof",
    "SET_OPTION, true, end"
  })
  void aReplyEndsAtItsLastByteWhereverItIsSplit(
      CommandCode command, boolean deprecateEof, String messages) throws ProtocolException {
    ByteBuf wire = frame(messages);
    ResponseTracker response = new ResponseTracker(deprecateEof ? Capability.DEPRECATE_EOF : 0, 0);
    for (int split = 0; split < wire.writerIndex(); split++) {
      response.expect(command, 0);
      response.scan(wire.slice(0, split));
      assertThat(response.isComplete()).as("after %d bytes", split).isFalse();
      response.scan(wire.slice(split, wire.writerIndex() - split));
      assertThat(response.isComplete()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0xffffff, 0xffffff + 5})
  void neitherALongRowNorItsLastPacketIsAnEnd(int length) throws ProtocolException {
    byte[] row = new byte[length];
    row[0] = row[Math.min(length - 1, Packets.LONGEST)] = (byte) 0xfe;
    ByteBuf wire = frame("01 column");
    Packets.frame(row, 255, wire);
    ResponseTracker response = new ResponseTracker(Capability.DEPRECATE_EOF, 0);
    response.expect(CommandCode.QUERY, 0);
    response.scan(wire);
    assertThat(response.isComplete()).isFalse();
    response.scan(frame("end"));
    assertThat(response.isComplete()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"file", "ok+ file"})
  void aRequestForAFileGivesTheTurnToTheClient(String messages) throws ProtocolException {
    ResponseTracker response = new ResponseTracker(0, 0);
    response.expect(CommandCode.QUERY, 0);
    response.scan(frame(messages));
    assertThat(response.awaitsFile()).isTrue();
  }

  private static ByteBuf frame(String messages) {
    ByteBuf wire = Unpooled.buffer();
    for (String message : messages.split(" ", -1)) {
      Packets.frame(HexFormat.of().parseHex(MESSAGES.getOrDefault(message, message)), 0, wire);
    }
    return wire;
  }
}
