package org.dormer.proxy.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.dormer.driver.wire.PayloadWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiveBufferTest {
  private final ReceiveBuffer inbox = new ReceiveBuffer();

  @Test
  void messagesSurviveASplitAtEveryByte() throws IOException {
    byte[][] payloads = {random(5), random(0), random(300), random(1)};
    byte[] wire = frame(payloads);
    for (int split = 0; split <= wire.length; split++) {
      List<byte[]> received = feed(wire, 0, split, Integer.MAX_VALUE);
      received.addAll(feed(wire, split, wire.length, Integer.MAX_VALUE));
      assertThat(received).containsExactly(payloads);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0xfffffe, 0xffffff, 0x1000000, 2 * 0xffffff})
  void aLongMessageSurvivesSplitsAroundItsHeaders(int length) throws IOException {
    byte[] payload = random(length);
    byte[] wire = frame(payload, random(1));
    List<byte[]> received = new ArrayList<>();
    for (int at = 0, next; at < wire.length; at = next) {
      int inPacket = at % (Packets.HEADER + Packets.LONGEST);
      next = Math.min(wire.length, at + (inPacket == 12 ? Packets.LONGEST - 20 : 1));
      received.addAll(feed(wire, at, next, Integer.MAX_VALUE));
    }
    assertThat(received).hasSize(2);
    assertThat(Arrays.mismatch(received.get(0), payload)).isEqualTo(-1);
  }

  @Test
  void aMessageBeyondTheLimitIsSkippedToItsEndAndNeverHeld() throws IOException {
    byte[] wire = frame(random(Packets.LONGEST + 10));
    int last = wire.length - 1;
    for (int at = 0; at < last; at += 1 << 16) {
      assertThat(feed(wire, at, Math.min(last, at + (1 << 16)), 1000)).isEmpty();
      assertThat(inbox.size()).isLessThan(Packets.HEADER);
    }
    assertThatThrownBy(() -> feed(wire, last, wire.length, 1000))
        .isInstanceOf(MessageTooLargeException.class);
    assertThat(inbox.sequence()).isEqualTo(1);
  }

  private List<byte[]> feed(byte[] wire, int from, int to, int limit) throws IOException {
    inbox.add(Unpooled.copiedBuffer(wire, from, to - from));
    List<byte[]> payloads = new ArrayList<>();
    for (int length; (length = inbox.measure(limit)) != ReceiveBuffer.INCOMPLETE; ) {
      PayloadWriter payload = new PayloadWriter();
      inbox.takePayload(length, payload);
      payloads.add(payload.toBytes());
    }
    return payloads;
  }

  private static byte[] frame(byte[]... payloads) {
    ByteBuf wire = Unpooled.buffer();
    for (byte[] payload : payloads) {
      Packets.frame(payload, 0, wire);
    }
    return ByteBufUtil.getBytes(wire);
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }
}
