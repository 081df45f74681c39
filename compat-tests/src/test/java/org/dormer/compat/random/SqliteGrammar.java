package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;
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

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class SqliteGrammar extends Grammar {
  private static final String POSITIVE = "IFNULL(ABS({INTEGER}) % 4, 0) + 1";
  private static final List<Pattern> CONCATENATED_AND_LISTED =
      Stream.of("\\|\\| (\\w\\.)?[ab]_integer", " IN \\((\\w\\.)?[ab]_integer")
          .map(Pattern::compile)
          .toList();

  SqliteGrammar() {
    declareDomains();
    addCommonRules(INTEGER);
    declareSums();
    declarePercentiles();
    declareConcatenations();
    domains.keySet().forEach(this::declareComputedOffsets);
    function(Role.POSITION, MIXED, "LAG({INTEGER}, 1, [['none']])", "LEAD({TEXT}, {1..2}, 0)");
    function(Role.POSITION, INTEGER, "NTILE(" + POSITIVE + ")");
    declareScalars();
    declareComparisons();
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
    domain(TEXT, "'1'|'2'|'3'|'2.0'|'1.5'|' 4'|'-1'|'1e1'|'3x'|'\"'", "TEXT");
    domain(TEXT, afterLongPrefix("TEXT", "''|'a'|'A'|'a '|'ab'|'é'") + "|' '|'a'", "TEXT");
    domain(
        FOLDED_TEXT,
        afterLongPrefix("TEXT", "''|' '|'a'|'A'|'a '|'b'|'B'") + "|''|'a'",
        "TEXT COLLATE NOCASE",
        "TEXT COLLATE RTRIM");
    domain(
        BINARY,
        afterLongPrefix("BLOB", "''|'a'|'ab'|x'7f'|x'ff'") + "|ZEROBLOB(2000)|ZEROBLOB(2001)|x''",
        "BLOB");
    domain(MIXED_NUMBER, "-1|-1.0|0|0.0|1|1.0|1.5|2|2.0|3", "");
    domain(MIXED, "-3|-0.5|1|2|2.5|10|'3'|'12'|'7.5'|'a'|'B'|x'01'|x'62'", "", "NUMERIC");
    domain(
        MIXED,
        "9007199254740992.0|9007199254740993|9223372036854775807|9223372036854775808.0|1|'a'",
        "");
    rangeOffsets(INTEGER, "{0..4}", "{5..50}", "[[1.5]]", "({0..2} + 1)");
    rangeOffsets(REAL, "{0..3}", "[[0.25]]", "[[1.5]]");
    rangeOffsets(MIXED_NUMBER, "{0..2}", "[[0.5]]");
    rangeOffsets(EXTREME_INTEGER, "{0..2}", "[[4294967296]]", "[[9223372036854775807]]", "[[0.5]]");
    rangeOffsets(EXTREME_REAL, "{0..1}", "[[0.25]]", "1e15");
    for (Kind kind : List.of(TEXT, FOLDED_TEXT, BINARY)) {
      rangeOffsets(kind, "{0..2}");
    }
    // Not 1. Proof: split-peers.
    rangeOffsets(MIXED, "[[0]]", "[[2]]");
  }

  /** Values that start with the same 2,000 bytes. */
  private static String afterLongPrefix(String type, String endings) {
    return Stream.of(endings.split("\\|", -1))
        .map(ending -> "CAST(PRINTF('%2000s%s', '', " + ending + ") AS " + type + ")")
        .collect(joining("|"));
  }

  private void declareSums() {
    function(Role.AGGREGATE, REAL, "TOTAL({INTEGER})", "TOTAL({REAL})", "TOTAL({MIXED_NUMBER})");
    function(Role.AGGREGATE, REAL, "TOTAL({TEXT})", "TOTAL({BINARY})");
    function(Role.AGGREGATE, APPROXIMATE, "AVG({INTEGER})", "AVG({MIXED_NUMBER})", "AVG({TEXT})");
    // These do not slide. Proof: sum-stays-real.
    function(Role.RUNNING_AGGREGATE, APPROXIMATE, "SUM({MIXED_NUMBER})", "SUM({TEXT})");
    // Nor do these. Proof: sum-drifts.
    for (String name : List.of("TOTAL", "AVG")) {
      for (Kind kind : List.of(EXTREME_INTEGER, EXTREME_REAL, MIXED)) {
        function(Role.RUNNING_AGGREGATE, APPROXIMATE, name + "(" + kind.placeholder() + ")");
      }
    }
    function(Role.RUNNING_AGGREGATE, APPROXIMATE, "SUM({EXTREME_REAL})");
    function(Role.AGGREGATE, FINAL, "SUM({EXTREME_INTEGER} / 8192)");
  }

  private void declarePercentiles() {
    for (String value : List.of("{INTEGER}", "{REAL}", "{MIXED_NUMBER}", "{EXTREME_INTEGER}")) {
      function(
          Role.AGGREGATE,
          APPROXIMATE,
          "MEDIAN(" + value + ")",
          "PERCENTILE(" + value + ", {0..100})",
          "PERCENTILE_CONT(" + value + ", {0..10} / 10.0)",
          "PERCENTILE_DISC(" + value + ", {0..10} / 10.0)");
    }
    function(Role.AGGREGATE, REAL, "MEDIAN({INTEGER})", "PERCENTILE_DISC({REAL}, [[0.75]])");
  }

  /** Of a text they take only the end, since each row of a result repeats its whole frame. */
  private void declareConcatenations() {
    String text = "SUBSTR({TEXT}, -4)";
    function(
        Role.ORDERED_AGGREGATE,
        FINAL,
        "GROUP_CONCAT({INTEGER})",
        "GROUP_CONCAT({REAL})",
        "GROUP_CONCAT({EXTREME_INTEGER}, NULL)",
        "GROUP_CONCAT({MIXED_NUMBER}, '; ')",
        "GROUP_CONCAT('<' || " + text + ", '')",
        "GROUP_CONCAT({INTEGER}, " + text + ")",
        "STRING_AGG('<' || SUBSTR({FOLDED_TEXT}, -4), [['+']])",
        "STRING_AGG({INTEGER}, ', ')",
        "JSON_GROUP_ARRAY({INTEGER})",
        "JSON_GROUP_ARRAY({MIXED_NUMBER})",
        "JSON_GROUP_ARRAY({EXTREME_INTEGER})",
        "JSON_GROUP_ARRAY({EXTREME_REAL})",
        "JSON_GROUP_ARRAY(" + text + ")",
        "JSON_GROUP_ARRAY(JSON_ARRAY({INTEGER}, 'a,]'))",
        "JSON_GROUP_OBJECT(" + text + ", {REAL})",
        "JSON_GROUP_OBJECT(IFNULL({INTEGER}, 'none'), " + text + ")");
    // These do not slide. Proof: lost-separator.
    function(
        Role.RUNNING_AGGREGATE,
        FINAL,
        "GROUP_CONCAT(" + text + ")",
        "STRING_AGG(" + text + ", {INTEGER})");
  }

  /** LAG has no negative offset. Proof: negative-lag. */
  private void declareComputedOffsets(Kind kind) {
    String value = kind.placeholder();
    function(
        Role.POSITION,
        kind,
        "LAG(" + value + ", ABS({INTEGER}), " + value + ")",
        "LEAD(" + value + ", {INTEGER})");
    function(Role.FRAME_VALUE, kind, "NTH_VALUE(" + value + ", " + POSITIVE + ")");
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
    scalar(
        FOLDED_TEXT,
        "({FOLDED_TEXT} COLLATE NOCASE)",
        "({FOLDED_TEXT} COLLATE RTRIM)",
        "({FOLDED_TEXT} COLLATE BINARY)",
        "(+ {FOLDED_TEXT})",
        "CAST({FOLDED_TEXT} AS TEXT)");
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
        APPROXIMATE,
        "({EXTREME_INTEGER} - {EXTREME_INTEGER})",
        "({EXTREME_INTEGER} * {INTEGER})",
        "({EXTREME_INTEGER} / {INTEGER})",
        "({EXTREME_INTEGER} % {INTEGER})",
        "(- {EXTREME_INTEGER})",
        "({EXTREME_REAL} + {EXTREME_REAL})",
        "({EXTREME_REAL} * {REAL})",
        "CAST({EXTREME_REAL} AS INTEGER)",
        "({MIXED} + {INTEGER})",
        "({TEXT} * 2)");
  }

  /** Comparisons across kinds, which affinities and collations decide. */
  private void declareComparisons() {
    scalar(
        CONDITION,
        "({INTEGER} IS NOT {INTEGER})",
        "({MIXED} > {INTEGER})",
        "({INTEGER} = '2')",
        "({TEXT} = {INTEGER})",
        "({REAL} < {TEXT})",
        "({TEXT} IS {MIXED_NUMBER})",
        "({TEXT} IN ({INTEGER}, {1..3}))",
        "({INTEGER} BETWEEN {TEXT} AND '9')",
        "(+ {TEXT} > {INTEGER})",
        "(CAST({INTEGER} AS TEXT) <= {INTEGER})",
        "({MIXED} >= {TEXT})",
        "({BINARY} > {MIXED})",
        "({EXTREME_INTEGER} <= {EXTREME_REAL})",
        "({EXTREME_INTEGER} = {MIXED})",
        "({TEXT} GLOB 'a*')");
  }

  /** A window that ORDER BY names counts twice. Proof: second-window-is-binary. */
  @Override
  boolean avoids(Select select, List<Outline> outlines) {
    String comparison = "\\{FOLDED_TEXT}(\\)| AS TEXT\\))* [=<] (\\w\\.)?[ab]_folded_text\\)";
    String sql = select.sql();
    return (select.isOrdered() || sql.indexOf(" OVER ") != sql.lastIndexOf(" OVER "))
        && outlines.stream().anyMatch(outline -> outline.has(comparison));
  }

  /** Proofs: concatenated-in-list and misplaced-limit. */
  @Override
  boolean anEngineFails(String sql) {
    return CONCATENATED_AND_LISTED.stream().allMatch(part -> part.matcher(sql).find())
        || (!sql.contains(" OVER ") && sql.contains("UNION ALL") && sql.contains(" LIMIT "));
  }

  /** Proof: fraction-before-large-integers. */
  @Override
  String spellRange(String frame, Kind key) {
    boolean large = key == EXTREME_INTEGER || key == EXTREME_REAL || key == MIXED;
    return large ? frame.replace("AND [[0.5]] PRECEDING", "AND [[1]] PRECEDING") : frame;
  }

  @Override
  boolean takesNullInList(Kind kind) {
    return true;
  }

  @Override
  boolean hasStandardExtras() {
    return true;
  }

  @Override
  boolean comparesAnyKinds() {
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

  /** Large tables take most of the time, and so are rare. */
  @Override
  List<Integer> rowCounts() {
    List<Integer> small = List.of(0, 1, 2, 5, 8, 8, 12, 12, 12, 20, 20, 20, 30, 30, 60);
    return Stream.concat(
            Collections.nCopies(5, small).stream().flatMap(List::stream),
            Stream.of(150, 150, 150, 300, 1100))
        .toList();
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
