package org.dormer.rewriter.session.mysql8;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Version;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.LexicalAmbiguity;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.StatementSize;
import org.dormer.rewriter.syntax.Tokens;

/** Translates for a client that takes one old server for MySQL 8.0. It is immutable. */
public final class MySql8Emulation {
  /** The first general release of 8.0. A later one would make clients ask for more. */
  public static final String VERSION = "8.0.11-dormer";

  public static final int MAJOR_VERSION = 8;
  public static final int MINOR_VERSION = 0;

  /** When the backend runs a statement. */
  public enum Timing {
    NOW,
    /** It is prepared or batched, so its tables may change first. */
    LATER
  }

  private final Dialect dialect;
  private final int trueVersion;
  private final TranslationPrefilter prefilter;
  private final List<Grammar> grammars;

  private MySql8Emulation(Product product) {
    dialect = new MySqlDialect(product);
    trueVersion = Version.parse(product.version());
    prefilter = new TranslationPrefilter(trueVersion);
    grammars = dialect.possibleGrammars().stream().map(MySql8Emulation::reported).toList();
  }

  /** Empty unless this is MySQL before 8.0. Clients have other rules for MariaDB. */
  public static Optional<MySql8Emulation> of(Product product) {
    boolean old =
        product.name().equals("MySQL")
            && !product.version().contains("MariaDB")
            && Version.parse(product.version()) < 8_00_00;
    return old ? Optional.of(new MySql8Emulation(product)) : Optional.empty();
  }

  /** A quick test that knows no strings or comments, and so errs only toward a closer look. */
  public static boolean mayConcern(String sql) {
    return TranslationPrefilter.mayOccurIn(sql);
  }

  /**
   * Whether a session with any settings might have this text changed or refused. It takes no memory
   * for the text's tokens.
   */
  public boolean concerns(String sql) {
    return mayConcern(sql)
        && readings(sql).stream().anyMatch(grammar -> prefilter.occurIn(sql, grammar));
  }

  /** The text for the old server. Only a text that {@link #concerns} it leads to any query. */
  public String translate(String sql, Timing timing, Backend backend) {
    if (!concerns(sql)) {
      return sql;
    }
    Grammar grammar = grammar(sql, backend);
    if (!prefilter.occurIn(sql, grammar)) {
      return sql;
    }
    StatementSize.check(sql, grammar, "that Dormer translates for MySQL 5");
    return new Translation(sql, new Tokens(sql, grammar), trueVersion, timing)
        .edits()
        .apply(backend);
  }

  /** The number of the collation that a login is to name in place of this one. */
  public int loginCollation(int number) throws SQLException {
    return MySql8Collations.forLogin(number);
  }

  /** The grammars that could find the ends of a text's strings in different places. */
  private List<Grammar> readings(String sql) {
    return sql.indexOf('\\') < 0 ? grammars.subList(0, 1) : grammars;
  }

  /** Asking the backend resets its counts and warnings, so that is done only where it matters. */
  private Grammar grammar(String sql, Backend backend) {
    boolean alike = LexicalAmbiguity.agree(sql, readings(sql));
    if (!alike
        && grammars.stream().anyMatch(grammar -> LexicalAmbiguity.mayChangeMidway(sql, grammar))) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "Dormer cannot tell where the strings of this script end. Set sql_mode separately.");
    }
    Grammar usual = grammars.get(0);
    boolean mayQuoteNames =
        sql.indexOf('"') >= 0 && TranslationPrefilter.WITH_NAMES.occurIn(sql, usual);
    return alike && !mayQuoteNames ? usual : reported(dialect.currentGrammar(backend));
  }

  /** A grammar that reads the executable comments which the reported version would run. */
  private static Grammar reported(Grammar old) {
    return new Grammar(old.traits(), Version.parse(VERSION), old.infix(), old.prefix());
  }
}
