package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.dialect.sqlite.SqliteDialect;
import org.dormer.rewriter.dialect.standard.StandardDialect;
import org.dormer.rewriter.session.cache.SessionPlans;
import org.dormer.rewriter.session.mysql8.MySql8Emulation;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.session.mysql8.RecursionVariable;
import org.dormer.rewriter.syntax.DiagnosticsRequest;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/**
 * The rewriter's entry point, with its state for one connection. Like that connection, it runs one
 * statement at a time.
 */
public final class Session {
  private static final Pattern READS_FOUND_ROWS = Pattern.compile("(?i)\\bFOUND_ROWS\\s*\\(");

  private Settings settings;
  private final Supplier<?> dataSource;
  private final FoundRows foundRows;
  private Product product;

  /** Whether the version is still only that of a greeting. */
  private boolean unconfirmed;

  /**
   * Whether a transaction may be at a lower level than any variable shows, after SET TRANSACTION.
   */
  private boolean isolationUnknown;

  private Dialect dialect;
  private Optional<MySql8Emulation> mySql8Emulation;
  private SessionPlans plans;
  private RouteCache routes;

  /** A session on a database whose version is certain. It shares its plans with no other. */
  public Session(Product product, Settings settings) {
    this(product, settings, constant(new Object()));
  }

  private static Supplier<?> constant(Object value) {
    return () -> value;
  }

  private Session(Product product, Settings settings, Supplier<?> dataSource) {
    this.settings = settings;
    this.dataSource = dataSource;
    foundRows = new FoundRows(dialectOf(product));
    adopt(product);
  }

  /**
   * A session on a database as it has announced itself. In MySQL's protocol a proxy may greet with
   * any version, so the server is asked before the first statement whose route depends on that.
   *
   * @param dataSource gives equal values for the sessions that are to share plans: those that reach
   *     one database in the same way. It is called only for a statement that Dormer runs
   */
  public static Session announcedAs(Product product, Settings settings, Supplier<?> dataSource) {
    Session session = new Session(product, settings, dataSource);
    session.unconfirmed = session.dialect instanceof MySqlDialect;
    return session;
  }

  /** A session for the same connection after a reset. */
  public Session renewed() {
    return unconfirmed
        ? announcedAs(product, settings, dataSource)
        : new Session(product, settings, dataSource);
  }

  private static Dialect dialectOf(Product product) {
    return switch (product.name()) {
      case "MySQL", "MariaDB" -> new MySqlDialect(product);
      case "SQLite" -> new SqliteDialect(product);
      default -> new StandardDialect(product);
    };
  }

  private void adopt(Product found) {
    product = found;
    dialect = dialectOf(found);
    mySql8Emulation = settings.mySql8Emulation(found);
    plans = new SessionPlans(dialect, settings.memory(), settings.pipelining(), dataSource);
    routes =
        new RouteCache(new Routing(dialect, settings, plans, foundRows, () -> isolationUnknown));
  }

  /** A connection that cannot answer now, as beside an open stream, is asked again next time. */
  private void confirmVersion(Backend backend) throws SQLException {
    try {
      Product found = MySqlDialect.identify(backend);
      // What greets with another version reads the protocol, and may expect one command at a time.
      settings =
          product.version().endsWith(found.version()) ? settings : settings.withoutPipelining();
      adopt(found);
      unconfirmed = false;
    } catch (BackendException failure) {
      if (failure.isTransient()) {
        throw failure.error();
      }
    }
  }

  /** The version query would replace the diagnostics that a statement may read. */
  private void confirmVersionFor(String sql, Backend backend) throws SQLException {
    if (diagnosticsRequests(sql).isEmpty() && !READS_FOUND_ROWS.matcher(sql).find()) {
      confirmVersion(backend);
    }
  }

  /** Whether a text that has neither a window nor a WITH may need translating. */
  public boolean mayEmulateMySql8() {
    return unconfirmed ? settings.reportsMySql8() : mySql8Emulation.isPresent();
  }

  /** Whether Dormer intercepts no statement here. Finding out may take a few probes. */
  public boolean passesEverything(Backend backend) {
    return settings.mode() == Mode.NEVER
        || dialect.passesEverything()
        || (dialect.learn(backend) && dialect.passesEverything());
  }

  /** A caller's text in the syntax of the backend's true version. */
  public String translate(String sql, Timing timing, Backend backend) throws SQLException {
    if (unconfirmed && mayTranslate(sql)) {
      confirmVersionFor(sql, backend);
    }
    String text =
        mySql8Emulation.isEmpty()
            ? sql
            : Errors.translate(
                dialect, () -> mySql8Emulation.get().translate(sql, timing, backend));
    if (!lacksRecursionVariable() || !RecursionVariable.mayOccurIn(text)) {
      return text;
    }
    Grammar grammar = grammar(text, backend);
    return Errors.translate(dialect, () -> RecursionVariable.translate(text, grammar, backend));
  }

  /** Whether a session with any settings might have this text translated. */
  public boolean mayTranslate(String sql) {
    if (unconfirmed) {
      return (mayEmulateMySql8() && MySql8Emulation.mayConcern(sql))
          || RecursionVariable.mayOccurIn(sql);
    }
    return (mySql8Emulation.isPresent() && mySql8Emulation.get().concerns(sql))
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
        ? new Route.PassThrough(pass.readsFoundRows(), pass.mayChangeSchema(), text)
        : route;
  }

  /**
   * Decides where a statement goes. It asks the backend only if the answer depends on its version,
   * on how the session treats backslashes, or on what a backend without a dialect of its own can
   * compile.
   */
  public Route route(String sql, Backend backend) throws SQLException {
    if (unconfirmed && settings.mode() != Mode.NEVER && mayNeedDormer(sql)) {
      confirmVersionFor(sql, backend);
    }
    Route route = routes.route(sql, backend);
    isolationUnknown |=
        route instanceof Route.PassThrough pass
            && pass.mayChangeSchema()
            && WindowSites.mentions(sql, "COMMITTED");
    return route;
  }

  private boolean mayNeedDormer(String sql) {
    List<Grammar> grammars = dialect.possibleGrammars();
    if (sql.indexOf('\\') < 0) {
      return WindowSites.mayOccur(sql, grammars.get(0), /* orWith= */ true);
    }
    return grammars.stream()
        .anyMatch(
            grammar ->
                WindowSites.mayOccur(sql, grammar, /* orWith= */ true)
                    && !Tokens.isUnterminated(sql, grammar));
  }

  /**
   * A grammar that finds the strings and comments of a text where the backend would now. It asks
   * the backend only if a backslash stands before a quote.
   */
  public Grammar grammar(String sql, Backend backend) throws SQLException {
    List<Grammar> grammars = dialect.possibleGrammars();
    return grammars.size() > 1 && (sql.contains("\\'") || sql.contains("\\\""))
        ? currentGrammar(backend)
        : grammars.get(0);
  }

  /** Asks the backend how it reads a text now. */
  public Grammar currentGrammar(Backend backend) throws SQLException {
    if (unconfirmed) {
      confirmVersion(backend);
    }
    return Errors.translate(dialect, () -> dialect.currentGrammar(backend));
  }

  public List<Grammar> possibleGrammars() {
    return dialect.possibleGrammars();
  }

  /** Which diagnostics of the previous statement a text reads. */
  public Set<DiagnosticsRequest> diagnosticsRequests(String sql) {
    return DiagnosticsRequest.in(sql, dialect.possibleGrammars().get(0));
  }

  /** Leaves the backend as a window query that it had run itself would have left it. */
  public void beforePassThrough(Route.PassThrough route, Backend backend) throws SQLException {
    if (route.mayChangeSchema()) {
      plans.noteSchemaChange();
    }
    foundRows.beforePassThrough(route, backend);
  }
}
