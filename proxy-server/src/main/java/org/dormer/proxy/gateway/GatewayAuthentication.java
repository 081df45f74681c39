package org.dormer.proxy.gateway;

import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.proxy.gateway.session.GatewaySession;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.server.Client;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Greets one client and checks its logins. */
final class GatewayAuthentication {
  private static final Logger LOG = LoggerFactory.getLogger(GatewayAuthentication.class);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int SALT_LENGTH = 20;
  private static final int SWITCH_PLUGIN = 0xfe;

  private static final long OFFERED =
      Capability.UNDERSTOOD
          & ~(Capability.LOCAL_FILES
              | Capability.MULTI_STATEMENTS
              | Capability.SESSION_TRACK
              | Capability.EXTENDED_TYPES);

  private final Gateway gateway;
  private final Client client;
  private byte[] salt = {};

  GatewayAuthentication(Gateway gateway, Client client) {
    this.gateway = gateway;
    this.client = client;
  }

  /** Returns a login that is yet to be {@linkplain #check checked}. */
  Login greet(long connectionId) throws IOException, SQLException {
    salt = new byte[SALT_LENGTH];
    for (int i = 0; i < salt.length; i++) {
      salt[i] = (byte) RANDOM.nextInt('!', '~' + 1); // Some clients read it as an ASCII string.
    }
    int collation = CharacterSet.UTF8MB4.defaultCollation();
    return Login.parse(
        client.greet(
            new Greeting(
                    GatewaySession.VERSION,
                    connectionId,
                    salt,
                    OFFERED,
                    collation,
                    Status.AUTOCOMMIT,
                    Account.PLUGIN)
                .offeringTls(client.settings().tls() != null || !client.isLocal())));
  }

  void check(Login login) throws IOException, SQLException {
    byte[] proof = login.proof();
    if (!login.plugin().isEmpty() && !login.plugin().equals(Account.PLUGIN)) {
      PayloadWriter request =
          new PayloadWriter().integer(SWITCH_PLUGIN, 1).terminated(Account.PLUGIN);
      client.link().write(request.raw(salt).integer(0, 1).toBytes());
      client.link().flush();
      proof = client.link().read();
    }
    if (!gateway.account(login.user()).accepts(salt, proof)) {
      // Not the name, in whose place people type passwords.
      LOG.warn("Refused {}: wrong user or password", client.address());
      throw MySqlError.ACCESS_DENIED.because("Access denied for user '" + login.user() + "'");
    }
    if (!login.database().isEmpty()) {
      gateway.database().checkName(login.database());
    }
  }
}
