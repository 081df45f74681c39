package org.dormer.rewriter.session.mysql8;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.TokenPatterns;

/**
 * Finds the texts that may need translating, in constant memory. Every rule of {@link Translation}
 * has a fragment and a phrase here, and they err only toward a closer look.
 */
record TranslationPrefilter(int trueVersion) {
  /** In lower case. Each starts with plain text, for which the search is quick. */
  private static final List<Pattern> FRAGMENTS =
      Stream.of(
              "version[`\"]?\\s*+[(/#-]",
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

  /** The search for fragments copies the text. */
  private static final int LONGEST_SEARCHED = 256 << 10;

  private static final String VARIABLE = "(?:@@(?:\\w+\\.)?)?`?";
  private static final String NEW_COLLATION = "utf8mb4_\\w*0900_\\w+";

  /** Where a text in double quotes may be a name that the translation has to read. */
  static final TokenPatterns WITH_NAMES =
      new TokenPatterns(
          "FOR UPDATE|SHARE OF", "information_schema \\. keywords", "\"version\" \\( \\)");

  private static final TokenPatterns NEW_IN_8 =
      WITH_NAMES.and(
          "version \\( \\)",
          "@@(?:\\w+\\.)?`?version",
          "@@global\\. version",
          "SHOW VARIABLES",
          "SHOW \\w+ VARIABLES",
          VARIABLE + "information_schema_stats_expiry :?=",
          "COLLATE " + NEW_COLLATION,
          "COLLATE|" + VARIABLE + "collation_\\w+ :?= " + NEW_COLLATION,
          "FOR SHARE",
          "FOR UPDATE NOWAIT|SKIP",
          "RENAME COLUMN");

  private static final TokenPatterns WITH_RENAMED_VARIABLES =
      NEW_IN_8.and(
          "@@(?:\\w+\\.)?`?transaction_(?:isolation|read_only)",
          "transaction_(?:isolation|read_only) :?=");

  /** A test that knows no strings or comments, and so holds for every grammar. */
  static boolean mayOccurIn(String sql) {
    if (sql.length() > LONGEST_SEARCHED) {
      return true;
    }
    String lower = sql.toLowerCase(Locale.ROOT);
    return FRAGMENTS.stream().anyMatch(fragment -> fragment.matcher(lower).find());
  }

  boolean occurIn(String sql, Grammar grammar) {
    TokenPatterns phrases =
        trueVersion < MySql8Variables.NEW_NAMES ? WITH_RENAMED_VARIABLES : NEW_IN_8;
    return phrases.occurIn(sql, grammar)
        || TokenPatterns.newestVersionedComment(sql, grammar) > trueVersion;
  }
}
