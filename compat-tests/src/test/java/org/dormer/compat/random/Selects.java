package org.dormer.compat.random;

import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.random.Select.Output;

/** Draws one SELECT with windows over a source. */
final class Selects {
  /** Makes a result too large for the smallest memory budget without needing many rows. */
  private static final int BALLAST_BYTES = 2 << 20;

  /** MySQL shortens the label of a longer expression, in ways that differ by release. */
  private static final int LONGEST_LABEL = 200;

  private final Grammar grammar;
  private final Dice dice;
  private final Source source;
  private final Windows windows;
  private final List<Outline> outlines = new ArrayList<>();

  Selects(Grammar grammar, Dice dice, Source source) {
    this.grammar = grammar;
    this.dice = dice;
    this.source = source;
    windows = new Windows(grammar, dice, source);
  }

  Select next(int tableRows) {
    Select select = dice.oneIn(8) ? distinct() : all(tableRows);
    return grammar.avoids(select, outlines)
        ? new Selects(grammar, dice, source).next(tableRows)
        : select;
  }

  private Select distinct() {
    boolean ordered = dice.oneIn(2);
    List<Expression> values = new ArrayList<>(dice.several(0, 1, () -> source.anyValue(dice)));
    values.addAll(dice.several(1, 2, this::comparableWindowed));
    List<Output> outputs = new ArrayList<>();
    for (Expression value : values) {
      outputs.add(aliased(value.kind().canonical(value.sql()), outputs.size(), ordered));
    }
    return new Select(true, outputs, source, windows.named(), List.of(), ordered ? limit() : "");
  }

  private Select all(int tableRows) {
    boolean ordered = dice.oneIn(3);
    List<Output> outputs = new ArrayList<>();
    if (!source.stars().isEmpty()) {
      outputs.add(new Output(dice.oneIn(12) ? dice.pick(source.stars()) : "t.id", ""));
      if (tableRows >= 100 && dice.oneIn(4)) {
        String ballast = grammar.longText("t.id", BALLAST_BYTES / tableRows);
        outputs.add(aliased(ballast, outputs.size(), false));
      }
    } else if (ordered && source.isOneGroup()) {
      // SQLite takes an aggregate in ORDER BY only if the select list has one too.
      outputs.add(aliased("COUNT(*)", 0, false));
    }
    List<Expression> values = new ArrayList<>(dice.several(0, 2, () -> source.anyValue(dice)));
    values.addAll(dice.several(1, 3, this::windowed));
    for (Expression value : values) {
      outputs.add(
          value.sql().length() <= LONGEST_LABEL && dice.oneIn(5)
              ? new Output(value.sql(), "")
              : aliased(
                  value.sql(),
                  outputs.size(),
                  ordered && value.kind().isComparable() && dice.oneIn(2)));
    }
    List<String> order = ordered ? finalOrder() : List.of();
    return new Select(false, outputs, source, windows.named(), order, ordered ? limit() : "");
  }

  private Output aliased(String sql, int position, boolean sorted) {
    String alias = "r" + (position + 1);
    return new Output(sql + " AS " + alias, sorted ? alias + windows.direction() : "");
  }

  private List<String> finalOrder() {
    List<String> keys = new ArrayList<>();
    if (dice.oneIn(4)) {
      keys.add(comparableWindowed().sql());
    }
    keys.addAll(source.unique());
    return keys.stream().map(key -> key + windows.direction()).toList();
  }

  private Expression windowed() {
    Expression expression = windows.anyCall();
    List<Expression> calls = new ArrayList<>(List.of(expression));
    Expressions outer = new Expressions(grammar, dice, kind -> operand(kind, calls));
    for (int depth = 0; depth < 3 && dice.oneIn(3); depth++) {
      expression = outer.around(expression);
    }
    outlines.add(Outline.of(expression, calls));
    return expression;
  }

  private String operand(Kind kind, List<Expression> calls) {
    if (!dice.oneIn(3)) {
      return source.value(kind, dice);
    }
    String call = windows.callOf(kind);
    calls.add(new Expression(call, kind));
    return call;
  }

  private Expression comparableWindowed() {
    Expression expression = windowed();
    if (expression.kind().isComparable()) {
      return expression;
    }
    outlines.remove(outlines.size() - 1);
    return comparableWindowed();
  }

  private String limit() {
    return Expressions.over(source, grammar, dice)
        .fill(
            dice.pick(
                "", "", "LIMIT {0..12}", "LIMIT {1..9} OFFSET {0..5}", "LIMIT {0..5}, {1..9}"),
            0);
  }
}
