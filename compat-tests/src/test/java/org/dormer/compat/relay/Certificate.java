package org.dormer.compat.relay;

import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.dormer.proxy.protocol.Tls;

/** A self-signed certificate, as PEM files and as a context that both shows and trusts it. */
record Certificate(Path chain, Path key, SSLContext context) {
  static final Certificate LOOPBACK = generate();

  SslContext forServer() throws IOException {
    return Tls.server(chain, key);
  }

  private static Certificate generate() {
    try {
      Path directory = Files.createTempDirectory(Path.of("target"), "tls");
      Path file = directory.resolve("store.p12");
      char[] password = "unused".toCharArray();
      new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
              "-genkeypair",
              "-alias",
              "test",
              "-keyalg",
              "EC",
              "-dname",
              "CN=test",
              "-ext",
              "san=ip:127.0.0.1",
              "-storepass",
              "unused",
              "-keystore",
              file.toString())
          .start()
          .onExit()
          .join();
      KeyStore store = KeyStore.getInstance(file.toFile(), password);
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(store, password);
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return new Certificate(
          pem(
              directory.resolve("chain.pem"),
              "CERTIFICATE",
              store.getCertificate("test").getEncoded()),
          pem(
              directory.resolve("key.pem"),
              "PRIVATE KEY",
              store.getKey("test", password).getEncoded()),
          context);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Path pem(Path file, String kind, byte[] content) throws IOException {
    return Files.writeString(
        file,
        "-----BEGIN %s-----\n%s\n-----END %s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content), kind));
  }
}
