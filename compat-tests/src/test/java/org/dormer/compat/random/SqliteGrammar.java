package org.dormer.compat.random;

import static org.dormer.compat.random.Kind.APPROXIMATE;
import static org.dormer.compat.random.Kind.BINARY;
import static org.dormer.compat.random.Kind.CONDITION;
import static org.dormer.compat.random.Kind.EXTREME_INTEGER;
import static org.dormer.compat.random.Kind.EXTREME_REAL;
import static org.dormer.compat.random.Kind.FINAL;
import static org.dormer.compat.random.Kind.FOLDED_TEXT;
import static org.dormer.compat.random.Kind.INTEGER;
import static org.dormer.compat.random.Kind.MIXED;
import static org.dormer.compat.random.Kind.MIXED_NUMBER;
import static org.dormer.compat.random.Kind.REAL;
import static org.dormer.compat.random.Kind.TEXT;

import java.util.List;

final class SqliteGrammar extends Grammar {
  SqliteGrammar() {
    declareDomains();
    addCommonRules(INTEGER);
    declareFunctions();
    declareScalars();
  }

  private void declareDomains() {
    domain(INTEGER, "-7|-1|0|1|2|3|4|5|9|40", "INTEGER", "INT", "NUMERIC", "");
    domain(REAL, "-2.5|-0.25|0.0|0.5|1.0|1.5|2.0|3.75|64.125", "REAL", "DOUBLE", "");
    domain(
        EXTREME_INTEGER,
        "-9223372036854775808|-2147483649|-1|0|4294967296|9007199254740992|9007199254740993"
            + "|9223372036854775806|9223372036854775807",
        "BIGINT");
    domain(EXTREME_REAL, "-9e999|-1e300|-0.1|0.0|1e-300|0.3|1e15|1e100|9e999", "REAL");
    domain(TEXT, "''|'a'|'A'|'a '|'ab'|'b'|'10'|'9'|'é'|'ｚ'|'😀'|'it''s'", "TEXT", "VARCHAR(9)");
    domain(
        FOLDED_TEXT,
        "''|' '|'a'|'A'|'a '|'ab'|'AB'|'b'|'B'|'b  '|'_'",
        "TEXT COLLATE NOCASE",
        "TEXT COLLATE RTRIM");
    domain(BINARY, "x'00'|x'0000'|x'01'|x'61'|x'6100'|x'7f'|x'80'|x'ff'", "BLOB");
    domain(MIXED_NUMBER, "-1|-1.0|0|0.0|1|1.0|1.5|2|2.0|3", "");
    domain(MIXED, "-3|-0.5|1|2|2.5|10|'3'|'12'|'7.5'|'a'|'B'|x'01'|x'62'", "", "NUMERIC");
    domain(
        MIXED,
        "9007199254740992.0|9007199254740993|9223372036854775807|9223372036854775808.0|1|'a'",
        "");
    rangeOffsets(INTEGER, "{0..4}", "{5..50}", "[[1.5]]");
    rangeOffsets(REAL, "{0..3}", "[[0.25]]", "[[1.5]]");
    rangeOffsets(MIXED_NUMBER, "{0..2}", "[[0.5]]");
    rangeOffsets(TEXT, "{0..2}");
  }

  private void declareFunctions() {
    // SUM takes no mixed column: SQLite's stays a real after the last real has left the frame.
    function(Role.AGGREGATE, REAL, "TOTAL({INTEGER})", "TOTAL({REAL})", "TOTAL({MIXED_NUMBER})");
    function(Role.AGGREGATE, REAL, "TOTAL({TEXT})");
    function(Role.AGGREGATE, APPROXIMATE, "AVG({INTEGER})", "AVG({MIXED_NUMBER})");
    // No text is empty: SQLite's sliding concatenation loses track of separators around ''.
    function(
        Role.ORDERED_AGGREGATE,
        FINAL,
        "GROUP_CONCAT({INTEGER})",
        "GROUP_CONCAT({MIXED_NUMBER}, '; ')",
        "GROUP_CONCAT('<' || {TEXT}, '')",
        "STRING_AGG('<' || {FOLDED_TEXT}, [['+']])",
        "STRING_AGG({INTEGER}, ', ')");
    function(Role.POSITION, MIXED, "LAG({INTEGER}, 1, [['none']])", "LEAD({TEXT}, {1..2}, 0)");
  }

  private void declareScalars() {
    scalar(
        INTEGER,
        "({INTEGER} / {INTEGER})",
        "({INTEGER} & 6)",
        "MAX({INTEGER}, {INTEGER})",
        "NULLIF({INTEGER}, {0..3})",
        "CAST({REAL} AS INTEGER)",
        "INSTR({FOLDED_TEXT}, 'b')",
        "UNICODE({TEXT})");
    scalar(REAL, "ROUND({REAL})", "CAST({INTEGER} AS REAL)", "IFNULL({REAL}, [[0.5]])");
    scalar(APPROXIMATE, "(100.0 * {INTEGER} / {INTEGER})");
    scalar(TEXT, "({TEXT} || '-' || {INTEGER})", "REPLACE({TEXT}, 'a', 'xy')");
    scalar(FOLDED_TEXT, "({FOLDED_TEXT} COLLATE NOCASE)");
    scalar(MIXED_NUMBER, "({MIXED_NUMBER} + {INTEGER})", "({MIXED_NUMBER} * 2)");
    scalar(
        FINAL,
        "TYPEOF({MIXED})",
        "TYPEOF({MIXED_NUMBER})",
        "HEX({BINARY})",
        "QUOTE({TEXT})",
        "PRINTF('%05d', {INTEGER})",
        "DATE('2024-02-27', ({INTEGER} % 1000) || ' days')",
        "TYPEOF({EXTREME_INTEGER} + {INTEGER})");
    scalar(
        CONDITION,
        "({INTEGER} IS NOT {INTEGER})",
        "({MIXED} > {INTEGER})",
        "({INTEGER} = '2')",
        "({TEXT} GLOB 'a*')");
  }

  /**
   * Among several windows, SQLite turns the results of all but the first into BINARY columns. On
   * the left of a comparison, these then override the collation of the column on the right.
   */
  @Override
  boolean avoids(Select select, List<Outline> outlines) {
    String comparison = "\\(\\{FOLDED_TEXT} [=<] (\\w\\.)?[ab]_folded_text\\)";
    String sql = select.sql();
    return sql.indexOf(" OVER ") != sql.lastIndexOf(" OVER ")
        && outlines.stream().anyMatch(outline -> outline.has(comparison));
  }

  @Override
  boolean takesNullInList(Kind kind) {
    return true;
  }

  @Override
  boolean takesRangeInSubqueryUnderOr() {
    return true;
  }

  @Override
  boolean hasStandardExtras() {
    return true;
  }

  @Override
  boolean hasRollup() {
    return false;
  }

  @Override
  boolean hasJoinExtras() {
    return false;
  }

  @Override
  Kind integerSum() {
    return INTEGER;
  }

  @Override
  List<Integer> rowCounts() {
    return List.of(0, 1, 2, 5, 8, 12, 12, 20, 20, 30, 30, 60, 60, 150, 300, 1100);
  }

  @Override
  String longText(String integer, int length) {
    return "HEX(ZEROBLOB(" + length / 2 + ")) || " + integer;
  }

  @Override
  String insert() {
    return "INSERT";
  }
}
