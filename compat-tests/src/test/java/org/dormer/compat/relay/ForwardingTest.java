package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.relay.MockBackend.OK;
import static org.dormer.compat.relay.WireClient.bytes;
import static org.dormer.compat.relay.WireClient.error;
import static org.dormer.proxy.protocol.Capability.DEPRECATE_EOF;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.dormer.compat.relay.MockBackend.Ends;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.Status;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ForwardingTest {
  private static final byte[] END = bytes("\376\0\0\2\0\0\0");

  @AutoClose private final MockBackend backend = new MockBackend(0);
  @AutoClose private final TestRelay relay = new TestRelay();

  ForwardingTest() throws IOException {}

  @ParameterizedTest
  @ValueSource(ints = {Peer.LONGEST - 1, Peer.LONGEST, Peer.LONGEST + 1, 2 * Peer.LONGEST})
  void longPayloadsCrossUnchangedBothWays(int length) throws Exception {
    byte[] query = new byte[length];
    new Random(length).nextBytes(query);
    System.arraycopy(bytes("\3DO '"), 0, query, 0, 5);
    try (Ends ends = backend.logIn(relay.start(backend.port()), DEPRECATE_EOF)) {
      FutureTask<?> echo =
          background(
              () -> {
                byte[] received = ends.backend().readCommand();
                for (byte[] message : new byte[][] {{1}, {3}, received, END}) {
                  ends.backend().write(message);
                }
              });
      ends.client().writeCommand(query);
      ends.client().read();
      ends.client().read();
      assertThat(Arrays.mismatch(ends.client().read(), query)).isEqualTo(-1);
      assertThat(ends.client().read()).isEqualTo(END);
      echo.get();
      ping(ends, OK);
    }
  }

  @Test
  void aFileIsNeverTakenForCommandsWhenItsNumbersWrapAround() throws IOException {
    byte[] lookalike = bytes("\3SELECT RANK() OVER ()");
    try (Ends ends = backend.logIn(relay.start(backend.port()), 0)) {
      ends.client().send(CommandCode.QUERY, "LOAD DATA LOCAL INFILE 'f' INTO TABLE t");
      ends.backend().readCommand();
      ends.backend().write(bytes("\373f"));
      ends.client().read();
      for (int piece = 0; piece < 300; piece++) {
        ends.client().write(lookalike);
        assertThat(ends.backend().read()).isEqualTo(lookalike);
      }
      ends.client().write(new byte[0]);
      assertThat(ends.backend().read()).isEmpty();
      ends.backend().write(OK);
      assertThat(ends.client().read()).isEqualTo(OK);
    }
  }

  @Test
  void aStatementBeyondTheLimitGetsAnErrorOnceItIsSent() throws IOException {
    relay.maxStatementBytes = 1000;
    try (Ends ends = backend.logIn(relay.start(backend.port()), 0)) {
      ends.client().send(CommandCode.QUERY, "x".repeat(Peer.LONGEST + 9));
      assertThat(error(ends.client().read())).startsWith("1153").endsWith("1000 bytes");
      assertThat(ends.backend().isAtEnd()).isTrue();
      assertThat(relay.refusals).hasSize(1);
    }
  }

  @Test
  void aStalledReaderStopsItsBackendAndNoOneElse() throws Exception {
    int port = relay.start(backend.port());
    int rows = 2000;
    AtomicInteger written = new AtomicInteger();
    try (Ends stalled = backend.logIn(port, DEPRECATE_EOF)) {
      stalled.client().send(CommandCode.QUERY, "SELECT * FROM large");
      stalled.backend().readCommand();
      FutureTask<?> sending =
          background(
              () -> {
                stalled.backend().write(new byte[] {1});
                for (; written.get() < rows; written.incrementAndGet()) {
                  stalled.backend().write(new byte[1 << 16]);
                }
                stalled.backend().write(END);
              });
      for (int before = -1; before < written.get(); Thread.sleep(300)) {
        before = written.get();
      }
      assertThat(written.get()).as("rows in the sockets' buffers").isLessThan(rows / 2);
      // One of these shares the stalled client's event loop.
      for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
        try (Ends other = backend.logIn(port, 0)) {
          ping(other, OK);
        }
      }
      for (int message = 0; message <= rows; message++) {
        stalled.client().read();
      }
      assertThat(stalled.client().read()).isEqualTo(END);
      sending.get();
    }
  }

  @Test
  void aClientThatLeavesDuringACommandFreesItsBackend() throws IOException {
    try (Ends ends = backend.logIn(relay.start(backend.port()), 0)) {
      ends.client().send(CommandCode.QUERY, "SELECT SLEEP(100)");
      ends.backend().readCommand();
      ends.client().close();
      assertThat(ends.backend().isAtEnd()).isTrue();
      assertThat(relay.backendFailures).hasValue(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "SELECT RANK() OVER ()"})
  void aLostBackendIsAnErrorUntilItIsBack(String sql) throws IOException {
    int port = relay.start(backend.port());
    try (Ends ends = backend.logIn(port, 0)) {
      ends.client().send(CommandCode.QUERY, sql);
      ends.backend().readCommand();
      ends.backend().close();
      assertThat(error(ends.client().read())).startsWith("1152");
      assertThat(ends.client().isAtEnd()).isTrue();
    }
    backend.close();
    try (WireClient client = new WireClient(port)) {
      assertThat(error(client.read())).startsWith("1429 The proxy cannot connect");
    }
    assertThat(relay.backendFailures).hasValue(2);
    try (MockBackend back = new MockBackend(backend.port());
        Ends ends = back.logIn(port, 0)) {
      ping(ends, OK);
    }
  }

  @Test
  void drainingWaitsForATransactionButNotForAnIdleClient() throws IOException {
    int port = relay.start(backend.port());
    try (Ends idle = backend.logIn(port, 0);
        Ends busy = backend.logIn(port, 0)) {
      ping(busy, MockBackend.ok(Status.IN_TRANSACTION));
      CompletableFuture<?> drained =
          CompletableFuture.runAsync(() -> relay.server.drain(Duration.ofMinutes(5)));
      assertThat(idle.client().isAtEnd()).isTrue();
      ping(busy, MockBackend.ok(Status.IN_TRANSACTION));
      assertThat(drained).isNotDone();
      ping(busy, OK);
      assertThat(busy.client().isAtEnd()).isTrue();
      drained.join();
    }
  }

  private static void ping(Ends ends, byte[] reply) throws IOException {
    ends.client().send(CommandCode.PING, "");
    assertThat(ends.backend().readCommand()).containsExactly(0x0e);
    ends.backend().write(reply);
    assertThat(ends.client().read()).isEqualTo(reply);
  }

  private interface Script {
    void play() throws IOException;
  }

  private static FutureTask<?> background(Script script) {
    FutureTask<?> task =
        new FutureTask<>(
            () -> {
              script.play();
              return null;
            });
    new Thread(task).start();
    return task;
  }
}
