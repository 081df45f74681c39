package org.dormer.rewriter;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.catalog.Catalog;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;
import org.dormer.rewriter.syntax.WindowSpec;

/** Decides whether the backend can run a statement. It loads nothing of the planner. */
final class Gate {
  private static final List<String> WINDOW = List.of("OVER", "WINDOW");
  private static final List<String> WINDOW_OR_WITH = List.of("OVER", "WINDOW", "WITH");

  private Gate() {}

  /** The statement's tokens if, read by this grammar, it needs Dormer. */
  static Optional<Tokens> intercept(String sql, Grammar grammar, Dialect dialect, Mode mode) {
    boolean lacksWith = !dialect.supports(Feature.WITH);
    if (!WindowSites.hasWord(sql, lacksWith ? WINDOW_OR_WITH : WINDOW, grammar)) {
      return Optional.empty();
    }
    Tokens tokens = new Tokens(sql, grammar);
    boolean windows =
        WindowSites.first(tokens.all()).isPresent()
            && ((mode == Mode.ALWAYS && !isDefinition(tokens))
                || !dialect.supports(Feature.WINDOWS)
                || !runsNatively(tokens, dialect));
    boolean needed = windows || (lacksWith && WindowSites.hasWith(tokens.all()));
    return needed && !tokens.isUnterminated() ? Optional.of(tokens) : Optional.empty();
  }

  /** A view or a stored program runs without Dormer, whatever the mode. */
  private static boolean isDefinition(Tokens tokens) {
    return (tokens.get(0).is("CREATE") || tokens.get(0).is("ALTER"))
        && tokens.all().stream().limit(3).noneMatch(token -> token.is("TABLE"));
  }

  private static boolean runsNatively(Tokens tokens, Dialect dialect) {
    Set<Feature> used = EnumSet.noneOf(Feature.class);
    try {
      WindowSites.calls(tokens).forEach(call -> addFeatures(call, used));
      WindowSites.definitions(tokens).forEach(window -> addFeatures(window, used));
    } catch (StatementException beyondDormer) {
      // A backend with windows of its own has the last word on what Dormer cannot read.
      return true;
    }
    for (int i = 0; i < tokens.all().to(); i++) {
      Token next = tokens.get(i + 1);
      Token after = tokens.get(i + 2);
      // "nulls first" could also be a column and its alias, which FROM or a comma would follow.
      boolean alias =
          tokens.get(i - 1).is("SELECT") || tokens.get(i - 1).is(",") || after.is("FROM");
      if (tokens.get(i).is("NULLS") && (next.is("FIRST") || next.is("LAST")) && !alias) {
        used.add(Feature.NULLS_ORDER);
      }
    }
    return used.stream().allMatch(dialect::supports);
  }

  private static void addFeatures(Expr call, Set<Feature> used) {
    if (call.form() != Expr.Form.WINDOW) {
      return;
    }
    used.add(Catalog.feature(call.name()));
    if (call.operands().size() == 3 && Set.of("LAG", "LEAD").contains(call.name())) {
      used.add(Feature.SHIFT_DEFAULT);
    }
    if (call.over().filter() != null) {
      used.add(Feature.FILTER);
    }
    addFeatures(call.over().window(), used);
  }

  private static void addFeatures(WindowSpec window, Set<Feature> used) {
    if (window.base() != null && !window.isReference()) {
      used.add(Feature.INHERITANCE);
    }
    FrameSpec frame = Objects.requireNonNullElse(window.frame(), FrameSpec.DEFAULT);
    if (frame.excludeClause()) {
      used.add(Feature.EXCLUDE);
    }
    if (frame.unit() == Frame.Unit.GROUPS) {
      used.add(Feature.GROUPS);
    } else if (frame.unit() == Frame.Unit.RANGE) {
      frame
          .offsets()
          .forEach(
              offset ->
                  used.add(
                      offset.form() == Expr.Form.INTERVAL
                          ? Feature.INTERVAL_OFFSETS
                          : Feature.RANGE_OFFSETS));
    }
  }
}
