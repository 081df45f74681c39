package org.dormer.compat.overlap;

import java.util.function.IntPredicate;

/** Counts the commands of one connection, and does something just before one of them. */
final class Gate {
  private int passed;
  private boolean armed;
  private IntPredicate at;
  private Runnable action;

  /** Counts from zero again. The first command is number 0. */
  void arm(int command, Runnable before) {
    arm(number -> number == command, before);
  }

  void armAll(Runnable before) {
    arm(number -> true, before);
  }

  private synchronized void arm(IntPredicate commands, Runnable before) {
    armed = true;
    passed = 0;
    at = commands;
    action = before;
  }

  /** The number of commands while it was last armed. */
  synchronized int passed() {
    return passed;
  }

  synchronized void disarm() {
    armed = false;
  }

  synchronized void pass() {
    if (armed && at.test(passed++)) {
      action.run();
    }
  }
}
