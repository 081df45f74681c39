package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.session.cache.SchemaChanges;
import org.dormer.rewriter.session.cache.SessionPlans;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/** Makes a statement's route from the {@link Gate}'s verdict on the session's reading of it. */
record Routing(
    Dialect dialect,
    Settings settings,
    SessionPlans plans,
    FoundRows foundRows,
    BooleanSupplier isolationUnknown) {
  private static final Route PASS = new Route.PassThrough(false);

  Route decide(String sql, Backend backend) throws SQLException {
    if (settings.mode() == Mode.NEVER) {
      return PASS;
    }
    Optional<Tokens> tokens = intercept(sql, backend);
    if (tokens.isEmpty()
        || (settings.mode() == Mode.AUTO && dialect.leavesToBackend(sql, backend))) {
      return new Route.PassThrough(
          WindowSites.mentions(sql, "FOUND_ROWS"), SchemaChanges.mayOccurIn(sql), null);
    }
    InterceptedStatement statement = new InterceptedStatement(sql, tokens.get(), this);
    return Command.returnsRows(tokens.get())
        ? new WindowQuery(statement, foundRows::set)
        : new WindowWrite(statement);
  }

  /** The tokens of a statement that needs what the backend has been found to lack. */
  private Optional<Tokens> intercept(String sql, Backend backend) throws SQLException {
    try {
      Optional<Tokens> tokens = askGate(sql, backend);
      return tokens.isPresent() && dialect.learn(backend) ? askGate(sql, backend) : tokens;
    } catch (StatementException tooLarge) {
      // A backend with windows of its own gets the statements that Dormer cannot parse.
      dialect.learn(backend);
      if (settings.mode() == Mode.ALWAYS
          || !(dialect.supports(Feature.WINDOWS) || dialect.leavesToBackend(sql, backend))) {
        throw Errors.error(dialect, tooLarge.problem(), tooLarge);
      }
      return Optional.empty();
    }
  }

  /** Asks the backend for its grammar only if the possible ones lead to different verdicts. */
  private Optional<Tokens> askGate(String sql, Backend backend) throws SQLException {
    List<Grammar> grammars = dialect.possibleGrammars();
    if (sql.indexOf('\\') < 0) {
      return Gate.intercept(sql, grammars.get(0), dialect, settings.mode());
    }
    try {
      List<Optional<Tokens>> readings =
          grammars.stream()
              .map(grammar -> Gate.intercept(sql, grammar, dialect, settings.mode()))
              .toList();
      if (readings.stream().map(each -> each.map(Tokens::parameterCount)).distinct().count() == 1) {
        return readings.get(0);
      }
    } catch (StatementException tooLarge) {
      // In the session's own reading, the window may be part of a string.
    }
    Grammar grammar = Errors.translate(dialect, () -> dialect.currentGrammar(backend));
    return Gate.intercept(sql, grammar, dialect, settings.mode());
  }
}
