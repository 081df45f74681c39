package org.dormer.rewriter.dialect.mysql;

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

  /** These read their first argument as a string. */
  static final Set<String> TEXT_FIRST =
      Grammar.words(
          "INSERT LEFT LOCATE LPAD MID REPEAT RIGHT RPAD SHA2 SUBSTR SUBSTRING SUBSTRING_INDEX");

  /** Of those, these read the other arguments as numbers. */
  static final Set<String> NUMBERS_AFTER_TEXT =
      Grammar.words("LEFT MID REPEAT RIGHT SHA2 SUBSTR SUBSTRING");

  /** These read a number as a number, and text as text. */
  static final Set<String> BY_TYPE = Grammar.words("HEX JSON_ARRAY JSON_OBJECT FROM_UNIXTIME");

  /** These return one of their arguments. */
  static final Set<String> CHOOSING = Grammar.words("COALESCE GREATEST IF IFNULL LEAST NULLIF");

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
          ADDDATE ADDTIME BIN CAST CONV CONVERT CONVERT_TZ DATE DATE_ADD DATE_FORMAT DATE_SUB DATEDIFF DAY
          DAYNAME DAYOFMONTH DAYOFWEEK DAYOFYEAR ELT EXTRACT FIELD FROM_UNIXTIME GET_FORMAT HEX HOUR
          INET_ATON INET_NTOA
          LAST_DAY MICROSECOND MINUTE MONTH MONTHNAME OCT QUARTER SECOND STR_TO_DATE SUBDATE SUBTIME TIME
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

  static final Set<String> OF_THIS_STATEMENT = Set.of("LAST_INSERT_ID", "RAND");

  private MySqlFunctions() {}

  static boolean isPure(String name) {
    return Stream.of(NUMERIC, TEXTUAL, TEXT_FIRST, CHOOSING, BLIND_TO_JSON_TYPES, JSON, OTHERS)
        .anyMatch(names -> names.contains(name));
  }
}
