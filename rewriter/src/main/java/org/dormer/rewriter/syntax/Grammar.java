package org.dormer.rewriter.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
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
    SELECT_MODIFIERS,
    /** {@code SELECT a INTO @a}. */
    SELECT_INTO,
    /** {@code FOR UPDATE} locks rows, and asks for no cursor. */
    LOCKING_READS,
    /** {@code FROM DUAL} reads no table. */
    DUAL,
    /** The columns of a RIGHT JOIN with USING or NATURAL are those of the opposite LEFT JOIN. */
    MIRRORED_RIGHT_JOINS,
    /** A comma binds as tightly as JOIN. */
    FLAT_JOINS,
    /** Some releases take HAVING only after GROUP BY. */
    HAVING_NEEDS_GROUP_BY,
    /** Two slashes start a comment. */
    SLASH_COMMENTS,
    /** A block comment may hold others. */
    NESTED_COMMENTS,
    /** {@code $$text$$}. */
    DOLLAR_STRINGS,
    /** {@code #2020-01-31#}. */
    HASH_DATES,
    /** Names are quoted with double quotes, not with backticks. */
    DOUBLE_QUOTED_NAMES,
    /** A bare name stands for its upper case, and a quoted one for just what it says. */
    UPPER_CASE_NAMES,
    /** The same, with lower case. */
    LOWER_CASE_NAMES,
    /** OFFSET, FETCH FIRST and TOP. */
    FETCH_CLAUSES,
    /** Operands of several words, such as {@code NEXT VALUE FOR s} and {@code INTERVAL '1' DAY}. */
    STANDARD_PHRASES,
    /** {@code 1 DAY} is an interval, not a number and its alias. */
    BARE_INTERVALS,
    /** A string without an alias is labelled with its text, quotes included. So is a number. */
    TEXT_LABELS,
    /** Such a string is labelled with its value, and a number with its text. */
    VALUE_LABELS,
    /** Unless told otherwise, an ascending order ends with its NULLs. */
    NULLS_LAST_ASCENDING,
    /** Unless told otherwise, a descending order starts with its NULLs. */
    NULLS_FIRST_DESCENDING
  }

  /** The name that a token stands for: without its quotes, or else in the backend's letter case. */
  public String name(String written) {
    String quote = written.substring(0, 1);
    if ("`\"'[".contains(quote)) {
      String inner = written.substring(1, written.length() - 1);
      return quote.equals("[") ? inner : inner.replace(quote + quote, quote);
    } else if (has(Trait.UPPER_CASE_NAMES)) {
      return written.toUpperCase(Locale.ROOT);
    }
    return has(Trait.LOWER_CASE_NAMES) ? written.toLowerCase(Locale.ROOT) : written;
  }

  /**
   * The form in which names are compared. The ASCII letters of a bare name come out as capitals.
   */
  public String fold(String name) {
    if (!has(Trait.LOWER_CASE_NAMES)) {
      return has(Trait.UPPER_CASE_NAMES) ? name : Token.fold(name);
    }
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] < 0x80 && Character.isLetter(letters[i])) {
        letters[i] = (char) (letters[i] ^ ('a' ^ 'A'));
      }
    }
    return new String(letters);
  }

  /** A name in quotes that cannot make a string, as double ones can in MySQL and in SQLite. */
  public String quote(String name) {
    String quote = has(Trait.DOUBLE_QUOTED_NAMES) ? "\"" : "`";
    return quote + name.replace(quote, quote + quote) + quote;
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
