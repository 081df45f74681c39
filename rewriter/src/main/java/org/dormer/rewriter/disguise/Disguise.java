package org.dormer.rewriter.disguise;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Version;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** What stands between one old server and a client that takes it for MySQL 8.0. It is immutable. */
public final class Disguise {
  /** The first general release of 8.0. A later one would make clients ask for more. */
  public static final String VERSION = "8.0.11-dormer";

  public static final int MAJOR_VERSION = 8;
  public static final int MINOR_VERSION = 0;

  /**
   * Every statement that needs a change has one of these, in lower case. Each starts with plain
   * text, for which the search is quick. A {@code /}, {@code #} or {@code -} may open a comment.
   */
  private static final List<Pattern> CLUES =
      Stream.of(
              "version\\s*+[(/#-]",
              "@@",
              "variables",
              "transaction_",
              "stats_expiry",
              "_0900_",
              "keywords",
              "share\\b",
              "update\\s*+(?:of\\b|nowait|skip\\b|[*/#-])",
              "rename\\b",
              "/\\*![5-8]")
          .map(Pattern::compile)
          .toList();

  /** When the backend runs a statement. */
  public enum Timing {
    NOW,
    /** It is prepared or batched, so its tables may change first. */
    LATER
  }

  private final Dialect dialect;
  private final int trueVersion;

  private Disguise(Product product) {
    dialect = new MySqlDialect(product);
    trueVersion = Version.parse(product.version());
  }

  /** Empty unless this is MySQL before 8.0. Clients have other rules for MariaDB. */
  public static Optional<Disguise> of(Product product) {
    boolean old =
        product.name().equals("MySQL")
            && !product.version().contains("MariaDB")
            && Version.parse(product.version()) < 8_00_00;
    return old ? Optional.of(new Disguise(product)) : Optional.empty();
  }

  /** A quick test that knows no strings or comments, and so errs only toward a closer look. */
  public boolean mayConcern(String sql) {
    String lower = sql.toLowerCase(Locale.ROOT);
    return CLUES.stream().anyMatch(clue -> clue.matcher(lower).find());
  }

  /** Whether a session with any settings would have this text changed or refused. */
  public boolean concerns(String sql) {
    return mayConcern(sql)
        && readings(sql).stream().anyMatch(tokens -> !edits(sql, tokens, Timing.NOW).isEmpty());
  }

  /** The text for the old server. Only a text that {@link #concerns} it leads to any question. */
  public String translate(String sql, Timing timing, Backend backend) {
    if (!concerns(sql)) {
      return sql;
    }
    List<Tokens> readings = readings(sql);
    boolean alike = readings.stream().map(Disguise::ends).distinct().count() == 1;
    if (!alike && readings.stream().anyMatch(Disguise::setsModeAndGoesOn)) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "Dormer cannot tell where the strings of this script end. Set sql_mode separately.");
    }
    Tokens tokens = alike ? readings.get(0) : read(sql, dialect.open(backend).grammar());
    return edits(sql, tokens, timing).apply(backend);
  }

  /** The number of the collation that a login is to name in place of this one. */
  public int loginCollation(int number) throws SQLException {
    return Collations.forLogin(number);
  }

  private List<Tokens> readings(String sql) {
    List<Grammar> grammars = dialect.possibleGrammars();
    return grammars.stream()
        .limit(sql.indexOf('\\') < 0 ? 1 : grammars.size())
        .map(grammar -> read(sql, grammar))
        .toList();
  }

  /** Reads the executable comments that the reported version would run. */
  private static Tokens read(String sql, Grammar old) {
    return new Tokens(
        sql, new Grammar(old.traits(), Version.parse(VERSION), old.infix(), old.prefix()));
  }

  private static boolean setsModeAndGoesOn(Tokens tokens) {
    return tokens.all().stream()
        .limit(Math.max(0, tokens.all().to() - 1))
        .dropWhile(token -> !token.folded().endsWith("SQL_MODE"))
        .anyMatch(token -> token.is(";"));
  }

  private static List<Integer> ends(Tokens tokens) {
    return tokens.all().stream().map(Token::end).toList();
  }

  private Edits edits(String sql, Tokens tokens, Timing timing) {
    return new Translation(sql, tokens, trueVersion, timing).edits();
  }
}
