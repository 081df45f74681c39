package org.dormer.compat.faults;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the steps of a statement, and sets a fault off at one of them. */
final class Tripwire {
  interface Fault {
    void strike() throws Exception;
  }

  private final AtomicInteger steps = new AtomicInteger();
  private volatile int at;
  private volatile Fault fault;

  /** Counts from zero again. The first step is number 1. */
  void arm(int step, Fault fault) {
    steps.set(0);
    this.fault = fault;
    at = step;
  }

  /** Returns the steps so far, and counts from zero again. */
  int disarm() {
    at = 0;
    return steps.getAndSet(0);
  }

  void step() throws IOException {
    if (steps.incrementAndGet() == at) {
      try {
        fault.strike();
      } catch (IOException e) {
        throw e;
      } catch (Exception e) {
        throw new AssertionError("The fault could not be set off", e);
      }
    }
  }
}
