package org.dormer.rewriter.plan;

import java.util.OptionalLong;

/** What earlier executions of a pull have met. It decides the speed of the next, and no answer. */
public final class PullHints {
  /** How many rows there were in all, if that is known. */
  public long rows = Long.MAX_VALUE;

  /** Whether there were too many to just read them. */
  public boolean large;

  /** Whether the first rows had ties. */
  public boolean ties;

  /** Whether an index finds the rows of the selection, and that has paid off. */
  public boolean seeks;

  /** When that was judged, by {@link System#nanoTime}. */
  public OptionalLong judged = OptionalLong.empty();
}
