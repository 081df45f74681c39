package org.dormer.proxy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every decoder reads any bytes, or fails with an error that a peer can be sent. */
class PacketFuzzTest {
  private static final int MESSAGE_LIMIT = 100;

  private interface Decoder {
    void read(byte[] payload) throws IOException, SQLException;
  }

  private static final List<Decoder> DECODERS =
      List.of(
          payload -> Greeting.parse(payload).toPayload(),
          PacketFuzzTest::login,
          payload -> OkPacket.parse(payload, 0).toPayload(OkPacket.HEADER, -1),
          payload -> OkPacket.status(payload, -1),
          payload ->
              ErrPacket.toPayload(ErrPacket.parse(payload, CharacterSet.GBK), -1, CharacterSet.GBK),
          CommandCode::of,
          PacketFuzzTest::parameters,
          PacketFuzzTest::messages,
          PacketFuzzTest::text);

  static Stream<byte[]> seeds() {
    return Stream.of(
            "",
            "0a352e3700 01000000 6162636465666768 00 fff7 21 0200 ff81 15"
                + "00".repeat(10)
                + "61".repeat(12)
                + "00 7000",
            "08822800 00000001 1c" + "00".repeat(23) + "726f6f7400 026162 646200 7000",
            "00 fc0001 fd000001 0200 0000 0161 0162",
            "fe 0000 0200",
            "ff 2505 233730313030 d55c",
            "00 01 0880 f600 0b00 ffffffffffffffff 03312e35 0c0101000000020304ffffffff",
            "04 01 fd00 0c00 0600 02c3a9 07e40701020304 05",
            "00 01 fd00 fd00 fd00 fe ffffffffffffff7f",
            "01000000 0e 00000000 ffffff00",
            "f0908280 eda080 c0a7 955c 81308130 8fa1a1 27")
        .map(hex -> HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  /** Without Jazzer, whose agent would stay in the JVM for the other tests. */
  @ParameterizedTest
  @MethodSource("seeds")
  void seedsPass(byte[] payload) {
    decoders(payload);
  }

  @MethodSource("seeds")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "1m")
  void decoders(byte[] payload) {
    for (Decoder decoder : DECODERS) {
      try {
        decoder.read(payload);
      } catch (IOException | SQLException refusal) {
        assertThat(refusal.getMessage()).isNotEmpty();
      }
    }
  }

  private static void login(byte[] payload) throws ProtocolException {
    Login login = Login.parse(payload);
    assertThat(Login.withCapabilities(payload, login.capabilities())).isEqualTo(payload);
    byte[] command = Arrays.copyOfRange(payload, 31, payload.length);
    login.changeUser(command);
    assertThat(login.changeUserWithCollation(command, 45)).hasSameSizeAs(command);
  }

  private static void parameters(byte[] payload) throws ProtocolException, SQLException {
    List<Parameter> parameters = new ParameterState(3).read(new PacketParser(payload));
    Parameter.execute(1, parameters);
    for (Parameter parameter : parameters) {
      parameter.value(CharacterSet.UTF8MB4);
    }
  }

  private static void messages(byte[] wire) throws MessageTooLargeException {
    ReceiveBuffer inbox = new ReceiveBuffer();
    try {
      for (int at = 0; at < wire.length; at += 7) {
        inbox.add(Unpooled.copiedBuffer(wire, at, Math.min(7, wire.length - at)));
        for (int length; (length = inbox.measure(MESSAGE_LIMIT)) != ReceiveBuffer.INCOMPLETE; ) {
          inbox.takePayload(length, new PayloadWriter());
        }
        assertThat(inbox.size()).isLessThan(MESSAGE_LIMIT + Packets.HEADER);
      }
    } finally {
      inbox.drop(inbox.size());
    }
  }

  /** The first byte picks one of the sets that a client may send statements in. */
  private static void text(byte[] bytes) {
    CharacterSet[] sets = CharacterSet.values();
    CharacterSet set = sets[bytes.length == 0 ? 0 : (bytes[0] & 0xff) % sets.length];
    String decoded = set.decode(bytes);
    if (set.encode("a").length == 1) {
      assertThat(set.encode(decoded)).as(set.name()).isEqualTo(bytes);
    }
  }
}
