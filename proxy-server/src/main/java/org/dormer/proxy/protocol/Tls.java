package org.dormer.proxy.protocol;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** TLS contexts from PEM files. They speak the versions that the JVM allows. */
public final class Tls {
  private Tls() {}

  /** For the leg to clients. The key is in PKCS #8 form. */
  public static SslContext server(Path certificateChain, Path key) throws SSLException {
    return SslContextBuilder.forServer(certificateChain.toFile(), key.toFile()).build();
  }

  /**
   * For the leg to a backend, whose certificate is always checked.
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
