package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.relay.MockBackend.GREETING;
import static org.dormer.compat.relay.MockBackend.OK;
import static org.dormer.compat.relay.WireClient.bytes;
import static org.dormer.compat.relay.WireClient.error;
import static org.dormer.proxy.protocol.Capability.SSL;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.dormer.compat.relay.MockBackend.Ends;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.Tls;
import org.dormer.proxy.relay.RelaySettings.Encryption;
import org.dormer.proxy.server.ServerSettings;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HandshakeTest {
  private static final String NATIVE = "mysql_native_password";
  private static final byte[] DENIED = bytes("\377\025\004#28000Access denied");

  @AutoClose private final MockBackend backend = new MockBackend(0);
  @AutoClose private final TestRelay relay = new TestRelay();

  HandshakeTest() throws IOException {}

  @Test
  void aBackendThatRefusesAndLeavesAtOnceIsHeard() throws IOException {
    int port = relay.start(backend.port());
    for (int attempt = 0; attempt < 10; attempt++) {
      try (WireClient client = new WireClient(port)) {
        backend.refuse(bytes("\377\20\4Too many connections"));
        assertThat(error(client.read())).isEqualTo("1040 Too many connections");
      }
    }
  }

  @Test
  void theGreetingIsTheBackendsOwnLessWhatTheProxyCannotFollow() throws IOException {
    long compressionAttributesAndCachedMetadata = 1 << 5 | 1 << 26 | 1 << 27 | 1L << 36;
    try (Ends ends = backend.greet(relay.start(backend.port()), GREETING)) {
      ends.client().sendLogin("shop", compressionAttributesAndCachedMetadata, NATIVE, "proof");
      assertThat(ends.client().greeting.toPayload())
          .isEqualTo(GREETING.offering(Capability.UNDERSTOOD).toPayload());
      Login login = MockBackend.readLogin(ends.backend());
      assertThat(login.capabilities() & compressionAttributesAndCachedMetadata).isZero();
      assertThat(login.proof()).isEqualTo(bytes("proof"));
      ends.backend().write(DENIED);
      assertThat(ends.client().read()).isEqualTo(DENIED);
      assertThat(ends.client().isAtEnd()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAbandonedHandshakeEndsAsAWrongLoginNotAsAConnectError(boolean halfway) throws IOException {
    try (Ends ends = backend.greet(relay.start(backend.port()), GREETING)) {
      if (halfway) {
        ends.client().sendLogin("", 0, NATIVE, "");
      } else {
        ends.client().close();
      }
      assertThat(MockBackend.readLogin(ends.backend()).user())
          .isEqualTo(halfway ? "root" : "dormer_abandoned_login");
      ends.client().close();
      ends.backend().write(bytes("\376caching_sha2_password\0salt"));
      assertThat(ends.backend().read()).isEmpty();
      ends.backend().write(DENIED);
      assertThat(ends.backend().isAtEnd()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "LIKE_CLIENT, true, true",
    "LIKE_CLIENT, false, false",
    "ALWAYS, false, true",
    "NEVER, true, false"
  })
  void eachLegNumbersItsOwnPackets(Encryption encryption, boolean clientTls, boolean backendTls)
      throws IOException {
    try (Ends ends = backend.greet(startWithTls(encryption), GREETING)) {
      ends.client().sendLogin("", clientTls ? SSL : 0, NATIVE, "");
      MockBackend.readLogin(ends.backend());
      assertThat(ends.backend().isEncrypted()).isEqualTo(backendTls);
      ends.backend().write(bytes("\376caching_sha2_password\0salt"));
      ends.client().read();
      ends.client().write(bytes("scramble"));
      assertThat(ends.backend().read()).isEqualTo(bytes("scramble"));
      ends.backend().write(bytes("\1\3"));
      ends.backend().write(OK);
      assertThat(ends.client().read()).isEqualTo(bytes("\1\3"));
      assertThat(ends.client().read()).isEqualTo(OK);
      ends.client().send(CommandCode.PING, "");
      assertThat(ends.backend().readCommand()).containsExactly(0x0e);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sha256_password", "caching_sha2_password"})
  void aPasswordMeantForTlsNeverCrossesAPlainLeg(String plugin) throws IOException {
    try (Ends ends = backend.greet(startWithTls(Encryption.NEVER), GREETING)) {
      boolean caching = plugin.startsWith("caching");
      ends.client().sendLogin("", SSL, plugin, caching ? "scramble" : "secret\0");
      assertThat(MockBackend.readLogin(ends.backend()).proof())
          .isEqualTo(bytes(caching ? "scramble" : ""));
      if (caching) {
        ends.backend().write(bytes("\1\4"));
        assertThat(ends.backend().read()).isEmpty();
      }
      ends.backend().write(DENIED);
      assertThat(error(ends.client().read())).startsWith("1251 " + plugin + " needs TLS on both");
    }
  }

  @Test
  void noTlsIsOfferedThatTheBackendLacks() throws IOException {
    try (Ends ends = backend.greet(startWithTls(Encryption.LIKE_CLIENT), GREETING.offering(~SSL))) {
      assertThat(Greeting.parse(ends.client().read()).capabilities() & SSL).isZero();
    }
  }

  @Test
  void aBackendWithoutTheRequiredTlsIsRefused() throws IOException {
    try (Ends ends = backend.greet(startWithTls(Encryption.ALWAYS), GREETING.offering(~SSL))) {
      MockBackend.readLogin(ends.backend());
      ends.backend().write(DENIED);
      assertThat(error(ends.client().read())).endsWith("the backend offers none");
    }
  }

  @Test
  void anUntrustedBackendIsSentNoLogin() throws IOException {
    relay.tls = Certificate.LOOPBACK.forServer();
    relay.backendTls = Tls.client(null, true);
    try (Ends ends = backend.greet(relay.start(backend.port()), GREETING)) {
      ends.client().sendLogin("", SSL, NATIVE, "proof");
      assertThatThrownBy(() -> MockBackend.readLogin(ends.backend()))
          .isInstanceOf(IOException.class);
      assertThat(error(ends.client().read())).startsWith("1429").contains("TLS failed");
    }
  }

  @Test
  void aBackendWithOnlyOldTlsIsAnErrorNotAPlainLeg() throws IOException {
    try (Ends ends = backend.greet(startWithTls(Encryption.LIKE_CLIENT), GREETING)) {
      ends.client().sendLogin("", SSL, NATIVE, "proof");
      ends.backend().read();
      // This JVM cannot speak TLS 1.1 either, so here is a ServerHello that chooses it.
      ends.backend().writeRaw(bytes("\26\3\2\0\52\2\0\0\46\3\2" + "r".repeat(32) + "\0\300\23\0"));
      assertThat(error(ends.client().read())).startsWith("1429").contains("TLS failed");
    }
  }

  @Test
  void aLocalBackendWhoseTlsJavaCannotSpeakServesLocalClientsWithoutAny() throws IOException {
    int port = relay.start(backend.port());
    Greeting old = GREETING.reporting("5.7.20");
    try (Ends ends = backend.greet(port, old);
        Peer probe = backend.accept(old)) {
      probe.read();
      probe.write(bytes("\377\23\4#08S01Bad handshake"));
      assertThat(offersTls(ends)).isFalse();
    }
    try (Ends later = backend.greet(port, old)) {
      assertThat(offersTls(later)).isFalse();
    }
  }

  @Test
  void anOldLocalBackendWithModernTlsKeepsIt() throws IOException {
    Greeting old = GREETING.reporting("5.7.20-enterprise");
    try (Ends ends = backend.greet(relay.start(backend.port()), old);
        Peer probe = backend.accept(old)) {
      probe.read();
      probe.startTls(Certificate.LOOPBACK.context(), false, "TLSv1.2");
      assertThat(offersTls(ends)).isTrue();
    }
  }

  private static boolean offersTls(Ends ends) throws IOException {
    return Capability.has(Greeting.parse(ends.client().read()).capabilities(), SSL);
  }

  @Test
  void tlsCanBeRequiredOfClients() throws IOException {
    relay.requiresTls = true;
    try (Ends ends = backend.greet(startWithTls(Encryption.LIKE_CLIENT), GREETING)) {
      ends.client().sendLogin("", 0, NATIVE, "proof");
      assertThat(MockBackend.readLogin(ends.backend()).proof()).isEmpty();
      ends.backend().write(DENIED);
      assertThat(error(ends.client().read())).startsWith("3159");
    }
  }

  @Test
  void aSlowLoginIsEnded() throws IOException {
    relay.handshakeTimeout = Duration.ofSeconds(1);
    try (Ends ends = backend.greet(relay.start(backend.port()), GREETING)) {
      ends.client().read();
      assertThat(error(ends.client().read())).startsWith("1159");
      assertThat(ends.client().isAtEnd()).isTrue();
    }
  }

  @Test
  void aMalformedLoginIsAnError() throws IOException {
    try (Ends ends = backend.greet(relay.start(backend.port()), GREETING)) {
      ends.client().read();
      ends.client().write(bytes("\0\2\0"));
      MockBackend.readLogin(ends.backend());
      ends.backend().write(DENIED);
      assertThat(error(ends.client().read())).isEqualTo("1835 Malformed communication packet");
    }
  }

  @Test
  void aConnectionBeyondTheLimitIsRefusedUntilOneEnds() throws Exception {
    relay.maxConnections = 1;
    int port = relay.start(backend.port());
    Ends first = backend.logIn(port, 0);
    try (first;
        WireClient second = new WireClient(port)) {
      assertThat(error(second.read())).startsWith("1040");
    }
    relay.disconnections.acquire();
    backend.logIn(port, 0).close();
  }

  @Test
  void onlyAllowedNetworksGetIn() throws IOException {
    relay.allowed = List.of(new IpSubnetFilterRule("10.0.0.0", 8, IpFilterRuleType.ACCEPT));
    try (WireClient client = new WireClient(relay.start(backend.port()))) {
      assertThat(error(client.read())).startsWith("1130");
    }
  }

  @Test
  void settingsForAnyAddressButLoopbackNeedNetworks() {
    assertThatThrownBy(
            () ->
                new ServerSettings(
                    new InetSocketAddress(0), List.of(), 1, Duration.ZERO, 1, null, false, null))
        .hasMessageContaining("allowed client networks");
  }

  private int startWithTls(Encryption encryption) throws IOException {
    relay.tls = Certificate.LOOPBACK.forServer();
    relay.backendTls = Tls.client(Certificate.LOOPBACK.chain(), true);
    relay.encryption = encryption;
    return relay.start(backend.port());
  }
}
