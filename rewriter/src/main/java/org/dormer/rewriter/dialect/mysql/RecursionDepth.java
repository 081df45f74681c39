package org.dormer.rewriter.dialect.mysql;

import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * MySQL 8's {@code cte_max_recursion_depth} on a server that lacks it. A user variable holds it, so
 * that it begins and ends with the session, however that is reset.
 */
public final class RecursionDepth {
  public static final String NAME = "CTE_MAX_RECURSION_DEPTH";

  /** NULL stands for the default. */
  public static final String HOLDER = "@dormer_cte_max_recursion_depth";

  public static final long DEFAULT = 1000;
  private static final long MAX = (1L << 32) - 1;

  /** An expression for the session's value. */
  public static final String VALUE =
      "CAST(LEAST(GREATEST(IFNULL(CAST(CONCAT(%s) AS DECIMAL(20)), %s), 0), %s) AS UNSIGNED)"
          .formatted(HOLDER, DEFAULT, MAX);

  private static final Set<String> BEFORE_HINTS =
      Grammar.words("SELECT INSERT REPLACE UPDATE DELETE");
  private static final Pattern HINT =
      Pattern.compile(
          "\\s*/\\*\\+[^*]*?\\bSET_VAR\\s*\\(\\s*`?"
              + NAME
              + "`?\\s*=\\s*(\\d{1,20})([KMG]?)\\s*\\)",
          Pattern.CASE_INSENSITIVE);

  private RecursionDepth() {}

  /** The value that the first SET_VAR hint of a statement gives it. */
  public static OptionalLong hintedIn(Span statement) {
    Tokens tokens = statement.tokens();
    Matcher hint = HINT.matcher(tokens.code());
    for (int i = statement.from(); i < statement.to(); i++) {
      if (tokens.get(i).isAny(BEFORE_HINTS)
          && hint.region(tokens.get(i).end(), tokens.get(i + 1).start()).lookingAt()) {
        String unit = hint.group(2).toUpperCase(Locale.ROOT);
        int bits = unit.isEmpty() ? 0 : 10 * (1 + "KMG".indexOf(unit));
        return OptionalLong.of(
            new BigInteger(hint.group(1)).shiftLeft(bits).min(BigInteger.valueOf(MAX)).longValue());
      }
    }
    return OptionalLong.empty();
  }
}
