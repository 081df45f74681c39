package org.dormer.compat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.dormer.compat.relay.TestRelay;
import org.dormer.driver.Options;
import org.dormer.rewriter.session.Settings;

/** The relays before one server: one for each set of Dormer's options that a test asks for. */
final class Relays {
  private final Map<Settings, TestRelay> running = new HashMap<>();

  /** The vendor's URL that leads through a relay with these options. */
  String url(Options options, int backendPort) throws SQLException {
    TestRelay relay = running.get(options.settings());
    try {
      if (relay == null) {
        relay = new TestRelay().with(options.settings());
        relay.start(backendPort);
        running.put(options.settings(), relay);
      }
    } catch (IOException e) {
      throw new SQLException("The relay did not start.", e);
    }
    return options.vendorUrl().replaceFirst(":\\d+/", ":" + relay.port() + "/");
  }

  void close() {
    running.values().forEach(TestRelay::close);
    running.clear();
  }
}
