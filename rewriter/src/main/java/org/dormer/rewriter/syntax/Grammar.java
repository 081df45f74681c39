package org.dormer.rewriter.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How one backend, under its current settings, reads SQL.
 *
 * @param version the backend's version as {@code /*!50700} comments spell it
 * @param infix the binding power of each operator that follows its first operand
 * @param prefix the binding power of each operator that precedes its only operand
 */
public record Grammar(
    Set<Trait> traits, int version, Map<String, Integer> infix, Map<String, Integer> prefix) {

  /** The points on which backends read the same characters differently. */
  public enum Trait {
    BACKSLASH_ESCAPES,
    /** {@code "text"} is a string, not a name. */
    DOUBLE_QUOTED_STRINGS,
    /** {@code [name]}. */
    BRACKETED_NAMES,
    /** {@code #} starts a comment, and {@code --} does only before white space. */
    HASH_COMMENTS,
    /** {@code /*! code}. */
    EXECUTABLE_COMMENTS,
    /** {@code /*M! code}. */
    MARIADB_COMMENTS,
    /** A block comment may run to the end of the statement. */
    OPEN_COMMENTS,
    /** {@code ?1}, {@code :name}, {@code @name} and {@code $name}. */
    NAMED_PARAMETERS,
    /** {@code 'a' 'b'} is one string, not a string and its alias. */
    ADJACENT_STRINGS,
    /** {@code DATE '2020-01-01'} and {@code _latin1 'a'}. */
    PREFIXED_LITERALS,
    /** {@code INTERVAL 1 DAY} is an operand anywhere, and so never a name. */
    INTERVALS,
    /** {@code ||} means OR. */
    PIPES_AS_OR,
    /** {@code SELECT SQL_NO_CACHE ...}. */
    SELECT_MODIFIERS
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /**
   * Numbers the levels of an operator table, given from the loosest, with spaces within a level.
   */
  public static Map<String, Integer> levels(String... levels) {
    Map<String, Integer> powers = new HashMap<>();
    for (int level = 0; level < levels.length; level++) {
      for (String operator : levels[level].split(" ", -1)) {
        powers.put(operator, level + 1);
      }
    }
    return Map.copyOf(powers);
  }

  /** The set of the words in a text. */
  public static Set<String> words(String text) {
    return Set.copyOf(List.of(text.strip().split("\\s+", -1)));
  }
}
