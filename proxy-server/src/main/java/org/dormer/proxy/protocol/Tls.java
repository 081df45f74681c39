package org.dormer.proxy.protocol;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** TLS contexts. They speak the versions that the JVM allows. */
public final class Tls {
  private static @Nullable SslContext selfSigned;

  private Tls() {}

  /** For the leg to clients. The key is in PKCS #8 form. */
  public static SslContext server(Path certificateChain, Path key) throws SSLException {
    return server(SslContextBuilder.forServer(certificateChain.toFile(), key.toFile()));
  }

  /** Netty would apply jdk.tls.client.protocols, which an old backend may need, to clients too. */
  private static SslContext server(SslContextBuilder builder) throws SSLException {
    try {
      SSLEngine defaults = SSLContext.getDefault().createSSLEngine();
      defaults.setUseClientMode(false);
      return builder.protocols(defaults.getEnabledProtocols()).build();
    } catch (NoSuchAlgorithmException e) {
      throw new SSLException(e);
    }
  }

  /** For clients that verify no certificate. The key is made at first use, and is in no file. */
  public static synchronized SslContext selfSigned() {
    if (selfSigned == null) {
      try {
        SelfSignedCertificate made = SelfSignedCertificate.generate();
        selfSigned = server(SslContextBuilder.forServer(made.key(), made.certificate()));
      } catch (GeneralSecurityException | SSLException e) {
        throw new IllegalStateException("Cannot make a certificate. Give one in --tls-cert.", e);
      }
    }
    return selfSigned;
  }

  /** For the leg to a backend. As MySQL's clients do by default, it accepts any certificate. */
  public static SslContext unverifiedClient() throws SSLException {
    return SslContextBuilder.forClient()
        .trustManager(InsecureTrustManagerFactory.INSTANCE)
        .endpointIdentificationAlgorithm(null)
        .build();
  }

  /**
   * For the leg to a backend whose certificate is checked.
   *
   * @param authorities whom to trust, or null for the JVM's own list
   * @param checksName false for the certificates that MySQL generates, which name no host
   */
  public static SslContext client(@Nullable Path authorities, boolean checksName)
      throws SSLException {
    return SslContextBuilder.forClient()
        .trustManager(authorities == null ? null : authorities.toFile())
        .endpointIdentificationAlgorithm(checksName ? "HTTPS" : null)
        .build();
  }
}
