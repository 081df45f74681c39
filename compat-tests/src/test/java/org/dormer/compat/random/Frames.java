package org.dormer.compat.random;

import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;

/** Draws frame clauses. Bounds are in a legal order, but their offsets may leave a frame empty. */
final class Frames {
  private enum Bound {
    START,
    PRECEDING,
    CURRENT,
    FOLLOWING,
    END
  }

  private final Grammar grammar;
  private final Dice dice;
  private final Expressions expressions;

  Frames(Grammar grammar, Dice dice, Expressions expressions) {
    this.grammar = grammar;
    this.dice = dice;
    this.expressions = expressions;
  }

  /** A ROWS or GROUPS frame. */
  String counted(String unit) {
    return withOffsets(unit, () -> dice.oneIn(6) ? "{5..200}" : "{0..3}");
  }

  /** A RANGE frame for a single sort key of the given kind. */
  String measured(Kind key) {
    String frame = withOffsets("RANGE", () -> dice.pick(grammar.rangeOffsets.get(key)));
    return grammar.spellRange(frame, key);
  }

  /** A frame that no row leaves. */
  String growing() {
    String end =
        dice.pick("{0..3} PRECEDING", "CURRENT ROW", "{0..3} FOLLOWING", "UNBOUNDED FOLLOWING");
    return dice.oneIn(4) ? "" : expressions.fill("ROWS BETWEEN UNBOUNDED PRECEDING AND " + end, 0);
  }

  /** A RANGE frame that suits any sort keys. */
  String ofPeers() {
    return "RANGE "
        + dice.pick(
            "CURRENT ROW",
            "UNBOUNDED PRECEDING",
            "BETWEEN CURRENT ROW AND CURRENT ROW",
            "BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            "BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING")
        + exclusion();
  }

  private String withOffsets(String unit, Supplier<String> offsets) {
    Bound start =
        dice.pick(
            List.of(Bound.START, Bound.PRECEDING, Bound.PRECEDING, Bound.CURRENT, Bound.FOLLOWING));
    Bound end = dice.pick(EnumSet.range(start == Bound.START ? Bound.PRECEDING : start, Bound.END));
    String extent =
        end == Bound.CURRENT && dice.oneIn(2)
            ? text(start, offsets)
            : "BETWEEN " + text(start, offsets) + " AND " + text(end, offsets);
    return unit + " " + expressions.fill(extent, 0) + exclusion();
  }

  private static String text(Bound bound, Supplier<String> offsets) {
    return switch (bound) {
      case START -> "UNBOUNDED PRECEDING";
      case PRECEDING -> offsets.get() + " PRECEDING";
      case CURRENT -> "CURRENT ROW";
      case FOLLOWING -> offsets.get() + " FOLLOWING";
      case END -> "UNBOUNDED FOLLOWING";
    };
  }

  private String exclusion() {
    return grammar.hasStandardExtras() && dice.oneIn(3)
        ? " EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES", "NO OTHERS")
        : "";
  }
}
