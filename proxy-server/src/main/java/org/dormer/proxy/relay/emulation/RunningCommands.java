package org.dormer.proxy.relay.emulation;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The commands that workers are busy with, by the backend's number for their connection. */
public final class RunningCommands {
  private final Map<Long, RunningCommand> errands = new ConcurrentHashMap<>();

  void add(long connectionId, RunningCommand errand) {
    errands.put(connectionId, errand);
  }

  void remove(long connectionId, RunningCommand errand) {
    errands.remove(connectionId, errand);
  }

  Optional<RunningCommand> find(long connectionId) {
    return Optional.ofNullable(errands.get(connectionId));
  }
}
