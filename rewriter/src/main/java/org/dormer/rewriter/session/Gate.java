package org.dormer.rewriter.session;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.StatementSize;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/** Decides whether the backend can run a statement. It loads nothing of the planner. */
final class Gate {
  private Gate() {}

  /**
   * The statement's tokens if, read by this grammar, it needs Dormer.
   *
   * @throws StatementException if it seems to, but is too large to be read
   */
  static Optional<Tokens> intercept(String sql, Grammar grammar, Dialect dialect, Mode mode) {
    boolean lacksWith = !dialect.supports(Feature.WITH);
    if (!WindowSites.mayOccur(sql, grammar, lacksWith) || dialect.passesEverything()) {
      return Optional.empty();
    }
    StatementSize.check(sql, grammar, "with a window or WITH");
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
    Set<Feature> used = UsedFeatures.of(tokens, isDefinition(tokens));
    return used.stream().allMatch(dialect::supports)
        && (used.stream().allMatch(dialect::isReliable) || isBeyondDormer(tokens));
  }

  /** Whether Dormer would refuse a statement, so that even a faulty release serves it better. */
  private static boolean isBeyondDormer(Tokens tokens) {
    return isDefinition(tokens)
        || tokens.all().stream().anyMatch(token -> token.is("RETURNING"))
        || IntStream.range(1, tokens.all().to())
            .anyMatch(i -> tokens.get(i - 1).is(";") && !tokens.get(i).is(";"))
        || WindowSites.calls(tokens).stream()
            .anyMatch(
                call ->
                    call.form() == Form.WINDOW && !FunctionCatalog.names().contains(call.name()));
  }
}
