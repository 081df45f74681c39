package org.dormer.rewriter.dialect.mysql;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Grammar;

/** MySQL's built-in functions whose result depends on their arguments alone. */
final class MySqlFunctions {
  /** These read every argument as a number. */
  static final Set<String> NUMERIC =
      Grammar.words(
          """
          ABS ACOS ASIN ATAN ATAN2 BIT_COUNT CEIL CEILING CHAR COS COT DEGREES EXP FLOOR FORMAT
          FROM_DAYS INTERVAL LN LOG LOG10 LOG2 MAKEDATE MAKETIME MOD PERIOD_ADD PERIOD_DIFF PI POW POWER
          RADIANS ROUND SEC_TO_TIME SIGN SIN SPACE SQRT TAN TRUNCATE ISNULL
          """);

  /** These read every argument as a string. */
  static final Set<String> TEXTUAL =
      Grammar.words(
          """
          ASCII BIT_LENGTH CHAR_LENGTH CHARACTER_LENGTH CONCAT CONCAT_WS CRC32 FIND_IN_SET FROM_BASE64
          INSTR LCASE LENGTH LOWER LTRIM MD5 OCTET_LENGTH ORD POSITION QUOTE REPLACE REVERSE RTRIM SHA
          SHA1 SOUNDEX STRCMP TO_BASE64 TRIM UCASE UNHEX UPPER
          """);

  /** How these read each argument: as a Number or as Text. The last letter holds for any others. */
  static final Map<String, String> MIXED =
      Map.ofEntries(
          Map.entry("ELT", "NT"),
          Map.entry("INSERT", "TNNT"),
          Map.entry("LEFT", "TN"),
          Map.entry("LOCATE", "TTN"),
          Map.entry("LPAD", "TNT"),
          Map.entry("MID", "TN"),
          Map.entry("REPEAT", "TN"),
          Map.entry("RIGHT", "TN"),
          Map.entry("RPAD", "TNT"),
          Map.entry("SHA2", "TN"),
          Map.entry("SUBSTR", "TN"),
          Map.entry("SUBSTRING", "TN"),
          Map.entry("SUBSTRING_INDEX", "TTN"),
          Map.entry("BIN", "T"),
          Map.entry("OCT", "T"),
          Map.entry("CONV", "TN"));

  /** Of those, these read a BIT as its number. */
  static final Set<String> RADIX = Grammar.words("BIN CONV OCT");

  /** These return one of their arguments. */
  static final Set<String> CHOOSING = Grammar.words("COALESCE GREATEST IF IFNULL LEAST NULLIF");

  static final Set<String> TO_WHOLE = Grammar.words("CEIL CEILING FLOOR");

  /** These read no more of JSON than its text shows. */
  static final Set<String> BLIND_TO_JSON_TYPES =
      Grammar.words("JSON_CONTAINS_PATH JSON_DEPTH JSON_KEYS JSON_LENGTH JSON_UNQUOTE JSON_VALID");

  private static final Set<String> JSON =
      Grammar.words(
          """
          JSON_ARRAY JSON_ARRAY_APPEND JSON_ARRAY_INSERT JSON_CONTAINS JSON_EXTRACT JSON_INSERT JSON_MERGE
          JSON_MERGE_PATCH JSON_MERGE_PRESERVE JSON_OBJECT JSON_QUOTE JSON_REMOVE JSON_REPLACE JSON_SEARCH
          JSON_SET JSON_TYPE
          """);

  private static final Set<String> OTHERS =
      Grammar.words(
          """
          ADDDATE ADDTIME CAST CONVERT CONVERT_TZ DATE DATE_ADD DATE_FORMAT DATE_SUB DATEDIFF DAY
          DAYNAME DAYOFMONTH DAYOFWEEK DAYOFYEAR EXTRACT FIELD FROM_UNIXTIME GET_FORMAT HEX HOUR
          INET_ATON INET_NTOA
          LAST_DAY MICROSECOND MINUTE MONTH MONTHNAME QUARTER SECOND STR_TO_DATE SUBDATE SUBTIME TIME
          TIME_FORMAT TIME_TO_SEC TIMEDIFF TIMESTAMP TIMESTAMPADD TIMESTAMPDIFF TO_DAYS TO_SECONDS WEEK
          WEEKDAY WEEKOFYEAR YEAR YEARWEEK
          """);

  static final Set<String> STABLE =
      Grammar.words(
          """
          NOW CURDATE CURTIME CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP UTC_DATE
          UTC_TIME UTC_TIMESTAMP UNIX_TIMESTAMP
          """);

  static final Set<String> VOLATILE =
      Grammar.words("RAND RANDOM_BYTES SLEEP SYSDATE UUID UUID_SHORT NEXTVAL");

  static final Set<String> OF_LAST_STATEMENT = Set.of("ROW_COUNT", "FOUND_ROWS");

  private MySqlFunctions() {}

  static boolean isBuiltIn(String name) {
    return isPure(name) || STABLE.contains(name) || VOLATILE.contains(name);
  }

  static boolean isPure(String name) {
    return Stream.of(NUMERIC, TEXTUAL, MIXED.keySet(), CHOOSING, BLIND_TO_JSON_TYPES, JSON, OTHERS)
        .anyMatch(names -> names.contains(name));
  }
}
