package org.dormer.proxy.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.dormer.driver.Options;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ClientTest {
  private final AtomicInteger handled = new AtomicInteger();
  private final CompletableFuture<Integer> handledInAll = new CompletableFuture<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void whatWasSentAheadDoesNotRunOnceTheConnectionIsEnded(int last) throws Exception {
    ServerSettings settings =
        new ServerSettings(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            List.of(),
            1,
            Duration.ofSeconds(30),
            1024,
            null,
            false,
            Options.parse("", new Properties(), new Properties()).settings());
    try (ProxyServer server =
            new ProxyServer(settings, client -> new Ending(client, last), new Events() {});
        Socket socket = new Socket(server.address().getAddress(), server.address().getPort())) {
      socket.getOutputStream().write(new byte[] {1, 0, 0, 0, 9, 1, 0, 0, 0, 9, 1, 0, 0, 0, 9});
      assertThat(handledInAll.get()).isEqualTo(last);
    }
  }

  /** Ends the connection at a given command, where the login counts as the zeroth. */
  private final class Ending implements Handler {
    private final Client client;
    private final int last;

    Ending(Client client, int last) {
      this.client = client;
      this.last = last;
    }

    @Override
    public void connect() throws IOException, SQLException {
      client.link().read();
      if (last == 0) {
        throw new SQLException("Access denied");
      }
    }

    @Override
    public void handle(byte[] command) throws IOException {
      if (handled.incrementAndGet() == last) {
        client.end(new SQLException("Access denied"));
      }
    }

    @Override
    public boolean hasUnfinishedWork() {
      return false;
    }

    @Override
    public void interrupt() {}

    @Override
    public void close() {
      handledInAll.complete(handled.get());
    }
  }
}
