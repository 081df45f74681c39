package org.dormer.rewriter;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.dialect.sqlite.SqliteDialect;
import org.dormer.rewriter.dialect.standard.StandardDialect;
import org.dormer.rewriter.disguise.Disguise;
import org.dormer.rewriter.disguise.Disguise.Timing;
import org.dormer.rewriter.reuse.PlanCache;
import org.dormer.rewriter.reuse.Recent;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Inquiry;
import org.dormer.rewriter.syntax.Literals;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/** What Dormer keeps for one connection. Like that connection, it runs one statement at a time. */
public final class Session {
  private static final Route PASS = new Route.PassThrough(false);

  private static final List<String> ABOUT_ROWS =
      List.of("SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH", "BEGIN", "COMMIT");
  private static final Pattern NOTHING_MORE = Pattern.compile("\\s*+");
  private static final long NONE = -1;

  private final Settings settings;
  private final Dialect dialect;
  private final Optional<Disguise> disguise;
  private final PlanCache plans;
  private final Recent<String, Route> intercepted = new Recent<>();

  /** The count of the last statement, if Dormer ran it: the backend then has that of a pull. */
  private volatile long foundRows = NONE;

  public Session(Product product, Settings settings) {

    this.settings = settings;
    this.disguise = settings.disguise(product);
    this.dialect =
        switch (product.name()) {
          case "MySQL", "MariaDB" -> new MySqlDialect(product);
          case "SQLite" -> new SqliteDialect(product);
          default -> new StandardDialect(product);
        };
    this.plans = new PlanCache(dialect);
  }

  /** Empty if the backend reports its true version. */
  public Optional<Disguise> disguise() {
    return disguise;
  }

  /** A caller's text in the words of the backend's true version. */
  public String translate(String sql, Timing timing, Backend backend) throws SQLException {
    return disguise.isEmpty()
        ? sql
        : Errors.translate(dialect, () -> disguise.get().translate(sql, timing, backend));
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
    if (settings.mode() == Mode.NEVER) {
      return PASS;
    } else if (!Literals.isWorthKeeping(sql) || sql.indexOf('\\') >= 0) {
      return decide(sql, backend);
    }
    Route known = intercepted.take(sql);
    Route route = known == null ? decide(sql, backend) : known;
    if (!(route instanceof Route.PassThrough)) {
      intercepted.put(sql, route);
    }
    return route;
  }

  private Route decide(String sql, Backend backend) throws SQLException {
    Optional<Tokens> tokens;
    try {
      tokens = intercept(sql, backend);
      if (tokens.isPresent() && dialect.learn(backend)) {
        tokens = intercept(sql, backend);
      }
    } catch (StatementException tooLarge) {
      // A backend with windows of its own has the last word on what Dormer cannot read.
      dialect.learn(backend);
      if (settings.mode() == Mode.ALWAYS
          || !(dialect.supports(Feature.WINDOWS) || dialect.leavesToBackend(sql, backend))) {
        throw Errors.error(dialect, tooLarge.problem(), tooLarge);
      }
      tokens = Optional.empty();
    }
    if (tokens.isPresent()
        && !(settings.mode() == Mode.AUTO && dialect.leavesToBackend(sql, backend))) {

      Intercepted statement =
          new Intercepted(
              sql,
              tokens.get().parameterCount(),
              new Literals(tokens.get()),
              plans,
              dialect,
              settings);
      return Command.returnsRows(tokens.get())
          ? new WindowQuery(statement, count -> foundRows = count)
          : new WindowWrite(statement);
    }
    return new Route.PassThrough(WindowSites.mentions(sql, "FOUND_ROWS"), mayRedefine(sql), null);
  }

  private Optional<Tokens> intercept(String sql, Backend backend) throws SQLException {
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
    Grammar grammar = Errors.translate(dialect, () -> dialect.open(backend).grammar());
    return Gate.intercept(sql, grammar, dialect, settings.mode());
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

  /** False only for what is plainly one statement about rows, or about keeping them. */
  private static boolean mayRedefine(String sql) {
    int semicolon = sql.indexOf(';');
    return !startsAboutRows(sql.stripLeading())
        || (semicolon >= 0
            && !NOTHING_MORE.matcher(sql).region(semicolon + 1, sql.length()).matches());
  }

  private static boolean startsAboutRows(String sql) {
    for (String verb : ABOUT_ROWS) {
      if (sql.regionMatches(true, 0, verb, 0, verb.length())) {
        return true;
      }
    }
    return false;
  }

  /** What a text asks about the statement before it. */
  public Set<Inquiry> inquiries(String sql) {
    return Inquiry.in(new Tokens(sql, dialect.possibleGrammars().get(0)));
  }

  /** Leaves the backend as a window query that it had run itself would have left it. */
  public void beforePassThrough(Route.PassThrough route, Backend backend) throws SQLException {
    if (route.mayRedefine()) {
      plans.noteRedefinition();
    }
    long count = foundRows;
    if (count == NONE) {
      return;
    }
    foundRows = NONE;
    Optional<Sql> query = route.readsFoundRows() ? dialect.foundRowsQuery(count) : Optional.empty();
    if (query.isPresent()) {
      Errors.translate(
          dialect,
          () -> Probes.first(backend, query.get(), List.of(DataType.of(SqlType.BIGINT, 1, 0))));
    }
  }
}
