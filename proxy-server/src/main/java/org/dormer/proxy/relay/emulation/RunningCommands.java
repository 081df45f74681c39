package org.dormer.proxy.relay.emulation;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The commands that workers are running, by the backend's connection id. */
public final class RunningCommands {
  private final Map<Long, RunningCommand> commands = new ConcurrentHashMap<>();

  void add(long connectionId, RunningCommand command) {
    commands.put(connectionId, command);
  }

  void remove(long connectionId, RunningCommand command) {
    commands.remove(connectionId, command);
  }

  Optional<RunningCommand> find(long connectionId) {
    return Optional.ofNullable(commands.get(connectionId));
  }
}
