package org.dormer.rewriter.dialect.standard;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Grammar.Trait;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * A database that is known by its metadata and by probes. It serves one connection, and probes
 * nothing before that has met a window or a WITH.
 */
public final class StandardDialect implements Dialect {
  /** A table of one row, for where other backends need no FROM. */
  public static final String ONE_ROW = "(VALUES (0)) dormer_one (dormer_0)";

  private static final Set<String> DEFINITIONS = Grammar.words("CREATE ALTER");

  /** The words of CREATE MEMORY LOCAL TEMPORARY TABLE. */
  private static final int LONGEST_CREATE_TABLE = 5;

  private final Product product;
  private final List<Grammar> grammars;
  private @Nullable Capabilities capabilities;

  public StandardDialect(Product product) {
    this.product = product;
    this.grammars = List.of(StandardGrammar.of(product, Set.of()));
  }

  @Override
  public boolean learn(Backend backend) {
    if (capabilities != null) {
      return false;
    }
    capabilities = Capabilities.probe(backend).orElse(null);
    return true;
  }

  /** For whatever else a statement uses, that statement itself is the probe. */
  @Override
  public boolean supports(Feature feature) {
    return capabilities != null
        && (feature == Feature.WITH
            ? capabilities.with()
            : feature == Feature.WINDOWS && capabilities.windows());
  }

  /**
   * Dormer could not match the rules that an unknown database has for its own windows, and cannot
   * help one without VALUES. PostgreSQL is spared the probes, which would begin a transaction.
   */
  @Override
  public boolean passesEverything() {
    return product.name().equals("PostgreSQL")
        || (Engine.of(product) == Engine.OTHER
            && capabilities != null
            && (capabilities.windows() || !capabilities.values()));
  }

  @Override
  public boolean leavesToBackend(String sql, Backend backend) {
    return capabilities == null
        || !capabilities.values()
        || isDefinition(sql)
        || Capabilities.compiles(sql, backend);
  }

  /**
   * Dormer stores no view, so the backend has the last word. UCanAccess cannot compile a CREATE.
   */
  private boolean isDefinition(String sql) {
    Tokens tokens = new Tokens(sql, grammars.get(0));
    boolean table =
        tokens.all().stream().limit(LONGEST_CREATE_TABLE).anyMatch(token -> token.is("TABLE"));
    return tokens.get(0).isAny(DEFINITIONS) && (!table || Engine.of(product) == Engine.ACCESS);
  }

  @Override
  public List<Grammar> possibleGrammars() {
    return grammars;
  }

  @Override
  public DialectSettings settings(Backend backend, boolean isolationUnknown) {
    if (capabilities == null || !capabilities.values()) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "Dormer needs a VALUES table, and " + product.name() + " rejects " + ONE_ROW + ".");
    }
    Set<Trait> traits = nullOrder(backend);
    if (capabilities.bareIntervals()) {
      traits.add(Trait.BARE_INTERVALS);
    }
    return new Probed(Engine.of(product), StandardGrammar.of(product, traits), capabilities);
  }

  private record Probed(Engine engine, Grammar grammar, Capabilities capabilities)
      implements DialectSettings {
    @Override
    public Semantics semantics(Backend backend) {
      return new StandardSemantics(engine, grammar, capabilities, backend);
    }
  }

  /** A setting can change this, and HSQLDB's metadata does not follow. */
  private static Set<Trait> nullOrder(Backend backend) {
    Sql query =
        Sql.of(
            "SELECT n FROM (VALUES (0, CAST(NULL AS INTEGER), 0), (1, 0, 0), (2, 0, CAST(NULL AS"
                + " INTEGER))) dormer (n, a, b) ORDER BY a, b DESC");
    List<Long> order = new ArrayList<>();
    try (Rows rows = backend.probe(query, List.of(StandardTypes.BIGINT))) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        IntStream.range(0, batch.size()).mapToObj(batch.column(0)::integer).forEach(order::add);
      }
    }
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (order.get(0) != 0) {
      traits.add(Trait.NULLS_LAST_ASCENDING);
    }
    if (order.indexOf(2L) < order.indexOf(1L)) {
      traits.add(Trait.NULLS_FIRST_DESCENDING);
    }
    return traits;
  }

  @Override
  public SQLException error(Problem problem, String message) {
    return problem.toSqlException(message);
  }

  @Override
  public Optional<Sql> foundRowsQuery(long count) {
    return Optional.empty();
  }
}
