package org.dormer.rewriter;

import java.util.Optional;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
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
    if (!WindowSites.mayOccur(sql, grammar, lacksWith)) {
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
    return UsedFeatures.of(tokens, isDefinition(tokens)).stream().allMatch(dialect::supports);
  }
}
