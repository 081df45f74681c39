package org.dormer.compat;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One row of an {@link Answer}. A cell is a {@code Double} if it is an approximate number, and
 * otherwise the text of a literal: {@code NULL}, {@code 1.50}, {@code 'a'} or {@code x'00'}.
 */
public record Row(List<Object> cells) {
  private static final double TOLERANCE = 1e-9;

  boolean matches(Row other) {
    for (int column = 0; column < cells.size(); column++) {
      if (!same(cells.get(column), other.cells.get(column))) {
        return false;
      }
    }
    return true;
  }

  /** Equal for any two rows that match. */
  List<Object> exactCells() {
    return cells.stream().filter(cell -> !(cell instanceof Double)).toList();
  }

  @Override
  public String toString() {
    return cells.stream()
        .map(cell -> (cell instanceof Double ? "~" : "") + cell)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static boolean same(Object left, Object right) {
    return left.equals(right)
        || (left instanceof Double a
            && right instanceof Double b
            && Double.isFinite(a)
            && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a)));
  }
}
