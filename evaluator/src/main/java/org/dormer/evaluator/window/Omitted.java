package org.dormer.evaluator.window;

/**
 * The rows of the only partition that a window is not given. No peer of a row whose result is used
 * may be among them.
 *
 * @param groupsBefore how many groups of peers the rows before make
 */
public record Omitted(long before, long groupsBefore, long after) {
  public static final Omitted NOTHING = new Omitted(0, 0, 0);
}
