package org.dormer.proxy.relay;

import java.util.function.Function;
import org.dormer.proxy.relay.emulation.RunningCommands;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Handler;

/** Gives each client of a server its own connection to one MySQL backend. */
public final class Relay implements Function<Client, Handler> {
  private final RelaySettings settings;
  private final TlsPolicy tls;
  private final RunningCommands running = new RunningCommands();

  public Relay(RelaySettings settings) {
    this.settings = settings;
    tls = new TlsPolicy(settings);
  }

  @Override
  public Handler apply(Client client) {
    return new RelayHandler(client, settings, tls, running);
  }
}
