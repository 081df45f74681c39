package org.dormer.proxy.relay.emulation;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The commands that workers are busy with, by the backend's number for their connection. */
public final class Running {
  private final Map<Long, Errand> errands = new ConcurrentHashMap<>();

  void add(long connectionId, Errand errand) {
    errands.put(connectionId, errand);
  }

  void remove(long connectionId, Errand errand) {
    errands.remove(connectionId, errand);
  }

  Optional<Errand> find(long connectionId) {
    return Optional.ofNullable(errands.get(connectionId));
  }
}
