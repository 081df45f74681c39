package org.dormer.rewriter.dialect.mysql;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Grammar.Trait;

/** How MySQL reads SQL under a given {@code sql_mode}. */
final class MySqlGrammar {
  /** Every operator, from the loosest. {@code NEGATE} and {@code CONCAT} only mark their levels. */
  private static final Map<String, Integer> LEVELS =
      Grammar.levels(
          ":=",
          "OR ||",
          "XOR",
          "AND &&",
          "NOT",
          "= <=> <> != < <= > >= IS",
          "IN BETWEEN LIKE REGEXP RLIKE SOUNDS MEMBER",
          "|",
          "&",
          "<< >>",
          "+ -",
          "* / % DIV MOD",
          "^",
          "CONCAT",
          "NEGATE",
          "COLLATE -> ->>");

  private MySqlGrammar() {}

  static Grammar of(ServerVersion server, Set<String> modes) {
    Set<Trait> traits =
        EnumSet.of(
            Trait.HASH_COMMENTS,
            Trait.EXECUTABLE_COMMENTS,
            Trait.ADJACENT_STRINGS,
            Trait.PREFIXED_LITERALS,
            Trait.INTERVALS,
            Trait.SELECT_MODIFIERS,
            Trait.SELECT_INTO,
            Trait.LOCKING_READS,
            Trait.DUAL,
            Trait.VALUE_LABELS,
            Trait.MIRRORED_RIGHT_JOINS);
    if (server.mariadb()) {
      traits.add(Trait.MARIADB_COMMENTS);
    }
    if (!modes.contains("NO_BACKSLASH_ESCAPES")) {
      traits.add(Trait.BACKSLASH_ESCAPES);
    }
    if (!modes.contains("ANSI_QUOTES")) {
      traits.add(Trait.DOUBLE_QUOTED_STRINGS);
    }
    Map<String, Integer> infix = new HashMap<>(LEVELS);
    int not = requireNonNull(infix.remove("NOT"));
    int concat = requireNonNull(infix.remove("CONCAT"));
    int negate = requireNonNull(infix.remove("NEGATE"));
    // An assignment binds tightly to its variable, and takes everything to its right.
    infix.put(":=", Integer.MAX_VALUE);
    if (modes.contains("PIPES_AS_CONCAT")) {
      infix.put("||", concat);
    } else {
      traits.add(Trait.PIPES_AS_OR);
    }
    Map<String, Integer> prefix =
        Map.of(
            "NOT",
            modes.contains("HIGH_NOT_PRECEDENCE") ? negate : not,
            "!",
            negate,
            "-",
            negate,
            "+",
            negate,
            "~",
            negate,
            "BINARY",
            negate);
    return new Grammar(traits, server.version(), infix, prefix);
  }
}
