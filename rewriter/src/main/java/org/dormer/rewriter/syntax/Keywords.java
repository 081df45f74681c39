package org.dormer.rewriter.syntax;

import java.util.Set;

/** The words that the parsers must tell from names. Every backend reserves them. */
public final class Keywords {
  /** Words that end a clause of a SELECT. WINDOW does too, but only where it is not a name. */
  static final Set<String> CLAUSES =
      Grammar.words("FROM WHERE GROUP HAVING ORDER LIMIT UNION INTERSECT EXCEPT INTO ; ) }");

  /** Words that can be neither an operand nor the name of a function, a window or a result. */
  static final Set<String> RESERVED =
      Grammar.words(
          """
          FROM WHERE GROUP HAVING ORDER LIMIT UNION INTERSECT EXCEPT INTO SELECT AS AND OR NOT IN IS
          ON USING JOIN WHEN THEN ELSE BETWEEN DISTINCT SET
          """);

  static final Set<String> JOINS =
      Grammar.words("JOIN STRAIGHT_JOIN NATURAL LEFT RIGHT FULL INNER CROSS OUTER");

  static final Set<String> SET_OPERATORS = Grammar.words("UNION INTERSECT EXCEPT");

  static final Set<String> QUERY_STARTS = Grammar.words("SELECT WITH VALUES");

  static final Set<String> FRAME_UNITS = Grammar.words("ROWS RANGE GROUPS");

  public static final Set<String> AGGREGATES =
      Grammar.words(
          """
          COUNT SUM TOTAL AVG MIN MAX GROUP_CONCAT STRING_AGG BIT_AND BIT_OR BIT_XOR STD STDDEV STDEV
          STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP JSON_ARRAYAGG JSON_OBJECTAGG
          JSON_GROUP_ARRAY JSON_GROUP_OBJECT GROUPING
          """);

  /** The aggregates that take an ORDER BY after a value. */
  static final Set<String> ORDERED_AGGREGATES =
      Grammar.words(
          "GROUP_CONCAT LISTAGG JSON_ARRAYAGG JSON_GROUP_ARRAY PERCENTILE_CONT PERCENTILE_DISC");

  private static final Set<String> BEFORE_PARENTHESIS =
      Grammar.words("EXISTS ANY SOME ALL BY CASE LIKE DECIMAL CHAR VALUES ROW INTERVAL");

  private Keywords() {}

  /** Whether a word before a parenthesis is syntax or an aggregate, and so no unknown function. */
  public static boolean precedesParenthesis(String word) {
    return RESERVED.contains(word)
        || AGGREGATES.contains(word)
        || BEFORE_PARENTHESIS.contains(word);
  }
}
