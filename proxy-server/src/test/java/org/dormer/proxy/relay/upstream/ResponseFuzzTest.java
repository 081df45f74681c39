package org.dormer.proxy.relay.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.Unpooled;
import java.net.ProtocolException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a backend sends, the outcome does not depend on how the network splits it. */
class ResponseFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "07000001 00000002000000",
            "01000001 01 01000002 03 05000003 fe00000200 02000004 0161 05000005 fe00000a00",
            "0c000001 000100000001000200000000 00000002",
            "03000001 fb6162 ffffff02 00")
        .map(hex -> HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  /** Without Jazzer, whose agent would stay in the JVM for the other tests. */
  @ParameterizedTest
  @MethodSource("seeds")
  void seedsPass(byte[] wire) {
    replies(wire);
  }

  @MethodSource("seeds")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "1m")
  void replies(byte[] wire) {
    for (CommandCode command : List.of(CommandCode.QUERY, CommandCode.PREPARE, CommandCode.FETCH)) {
      for (long capabilities : new long[] {0, Capability.DEPRECATE_EOF}) {
        assertThat(outcome(wire, 1, command, capabilities))
            .isEqualTo(outcome(wire, wire.length, command, capabilities));
      }
    }
  }

  private static Object outcome(byte[] wire, int piece, CommandCode command, long capabilities) {
    ResponseTracker response = new ResponseTracker(capabilities, 0);
    response.expect(command, 0);
    try {
      for (int at = 0; at < wire.length; at += piece) {
        response.scan(Unpooled.wrappedBuffer(wire, at, piece));
      }
    } catch (ProtocolException malformed) {
      return malformed.getMessage();
    }
    return List.of(response.isComplete(), response.status(), response.nextSequence());
  }
}
