package org.dormer.rewriter;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.dialect.sqlite.SqliteDialect;
import org.dormer.rewriter.dialect.standard.StandardDialect;
import org.dormer.rewriter.disguise.Disguise;
import org.dormer.rewriter.disguise.Disguise.Timing;
import org.dormer.rewriter.disguise.RecursionVariable;
import org.dormer.rewriter.reuse.PlanCache;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Inquiry;

/**
 * The one door to the parts that Dormer keeps for a connection. Like that connection, it runs one
 * statement at a time.
 */
public final class Session {
  private final Dialect dialect;
  private final Optional<Disguise> disguise;
  private final PlanCache plans;
  private final FoundRows foundRows;
  private final RouteCache routes;

  public Session(Product product, Settings settings) {
    dialect =
        switch (product.name()) {
          case "MySQL", "MariaDB" -> new MySqlDialect(product);
          case "SQLite" -> new SqliteDialect(product);
          default -> new StandardDialect(product);
        };
    disguise = settings.disguise(product);
    plans = new PlanCache(dialect);
    foundRows = new FoundRows(dialect);
    routes = new RouteCache(new Routing(dialect, settings, plans, foundRows));
  }

  /** Empty if the backend reports its true version. */
  public Optional<Disguise> disguise() {
    return disguise;
  }

  /** A caller's text in the words of the backend's true version. */
  public String translate(String sql, Timing timing, Backend backend) throws SQLException {
    String text =
        disguise.isEmpty()
            ? sql
            : Errors.translate(dialect, () -> disguise.get().translate(sql, timing, backend));
    if (!lacksRecursionVariable() || !RecursionVariable.mayOccurIn(text)) {
      return text;
    }
    Grammar grammar = grammar(text, backend);
    return Errors.translate(dialect, () -> RecursionVariable.translate(text, grammar, backend));
  }

  /** Whether a session with any settings might have this text translated. */
  public boolean mayTranslate(String sql) {
    return (disguise.isPresent() && disguise.get().concerns(sql))
        || (lacksRecursionVariable() && RecursionVariable.mayOccurIn(sql));
  }

  private boolean lacksRecursionVariable() {
    return dialect instanceof MySqlDialect && !dialect.supports(Feature.WITH);
  }

  /** Translates a caller's text, and decides where the translation goes. */
  public Route route(String sql, Timing timing, Backend backend) throws SQLException {
    String text = translate(sql, timing, backend);
    Route route = route(text, backend);
    return route instanceof Route.PassThrough pass && !text.equals(sql)
        ? new Route.PassThrough(pass.readsFoundRows(), pass.mayRedefine(), text)
        : route;
  }

  /**
   * Decides where a statement goes. It asks the backend only if the answer depends on how the
   * session treats backslashes, or on what a backend without a dialect of its own can compile.
   */
  public Route route(String sql, Backend backend) throws SQLException {
    return routes.route(sql, backend);
  }

  /**
   * A grammar that finds the strings and comments of a text where the backend would now. It asks
   * the backend only if a backslash stands before a quote.
   */
  public Grammar grammar(String sql, Backend backend) throws SQLException {
    List<Grammar> grammars = dialect.possibleGrammars();
    return grammars.size() > 1 && (sql.contains("\\'") || sql.contains("\\\""))
        ? Errors.translate(dialect, () -> dialect.open(backend).grammar())
        : grammars.get(0);
  }

  /** What a text asks about the statement before it. */
  public Set<Inquiry> inquiries(String sql) {
    return Inquiry.in(sql, dialect.possibleGrammars().get(0));
  }

  /** Leaves the backend as a window query that it had run itself would have left it. */
  public void beforePassThrough(Route.PassThrough route, Backend backend) throws SQLException {
    if (route.mayRedefine()) {
      plans.noteRedefinition();
    }
    foundRows.beforePassThrough(route, backend);
  }
}
