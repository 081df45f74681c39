package org.dormer.compat.load;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;

/** What all clients have seen. */
final class Tally {
  final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

  void count(String event) {
    counts.merge(event, 1L, Long::sum);
  }

  long of(String event) {
    return counts.getOrDefault(event, 0L);
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
