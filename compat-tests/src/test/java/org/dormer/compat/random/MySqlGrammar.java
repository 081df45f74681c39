package org.dormer.compat.random;

import static org.dormer.compat.random.Kind.APPROXIMATE;
import static org.dormer.compat.random.Kind.BINARY;
import static org.dormer.compat.random.Kind.BITS;
import static org.dormer.compat.random.Kind.CONDITION;
import static org.dormer.compat.random.Kind.DATE;
import static org.dormer.compat.random.Kind.DATETIME;
import static org.dormer.compat.random.Kind.DECIMAL;
import static org.dormer.compat.random.Kind.DOCUMENT;
import static org.dormer.compat.random.Kind.ENUM;
import static org.dormer.compat.random.Kind.EXTREME_DECIMAL;
import static org.dormer.compat.random.Kind.EXTREME_INTEGER;
import static org.dormer.compat.random.Kind.EXTREME_REAL;
import static org.dormer.compat.random.Kind.FINAL;
import static org.dormer.compat.random.Kind.FLOAT;
import static org.dormer.compat.random.Kind.FOLDED_TEXT;
import static org.dormer.compat.random.Kind.INSTANT;
import static org.dormer.compat.random.Kind.INTEGER;
import static org.dormer.compat.random.Kind.JSON;
import static org.dormer.compat.random.Kind.QUOTIENT;
import static org.dormer.compat.random.Kind.REAL;
import static org.dormer.compat.random.Kind.TEXT;
import static org.dormer.compat.random.Kind.TIME;
import static org.dormer.compat.random.Kind.UNSIGNED;
import static org.dormer.compat.random.Kind.YEAR;
import static org.dormer.compat.random.Kind.ZERO_DATE;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dormer.compat.Scratch;
import org.dormer.compat.SummerTime;

final class MySqlGrammar extends Grammar {
  private static final Pattern BITS_OF_KEY = Pattern.compile("BIT_\\w+\\(((?! OVER ).)*bucket");

  MySqlGrammar() {
    declareNumbers();
    declareStrings();
    declareTimes();
    addCommonRules(UNSIGNED);
    declareFunctions();
    declareScalars();
  }

  private void declareNumbers() {
    domain(INTEGER, "-7|-1|0|1|2|3|4|5|9|40", "TINYINT", "SMALLINT", "INT", "BIGINT");
    domain(UNSIGNED, "0|1|2|3|5|8|200|255", "TINYINT UNSIGNED", "INT UNSIGNED");
    domain(
        DECIMAL,
        "-12.5|-0.01|0|0.1|1|1.25|1.5|2.675|3.33|99.99",
        "DECIMAL(10,2)",
        "DECIMAL(6,3)",
        "DECIMAL(5,0)",
        "DECIMAL(24,8)");
    domain(REAL, "-2.5|-0.25|0|0.5|1|1.5|2|3.75|64.125", "DOUBLE");
    domain(
        EXTREME_INTEGER,
        "-9223372036854775808|-2147483649|-1|0|9007199254740993|9223372036854775806"
            + "|9223372036854775807",
        "BIGINT");
    domain(
        EXTREME_INTEGER,
        "0|1|9223372036854775807|9223372036854775808|18446744073709551614|18446744073709551615",
        "BIGINT UNSIGNED");
    domain(
        EXTREME_DECIMAL,
        "-99999999999999999999999999.999999999999|-0.000000000001|0|0.000000000001"
            + "|9223372.036854775808|12345678901234567890.5|99999999999999999999999999.999999999999",
        "DECIMAL(38,12)");
    domain(EXTREME_DECIMAL, "-9999999999999999.99|0.01|1|9999999999999999.99", "DECIMAL(18,2)");
    domain(EXTREME_REAL, "-1.7e308|-0.1|0|1e-300|0.3|0.30000000000000004|1e15|1.7e308", "DOUBLE");
    domain(FLOAT, "-3.3|0|0.1|1.2345678|1.2345679|2.5|100.7", "FLOAT");
    rangeOffsets(INTEGER, "{0..4}", "{5..50}");
    rangeOffsets(DECIMAL, "{0..3}", "[[0.25]]", "[[1.5]]");
    rangeOffsets(REAL, "{0..3}", "[[0.25]]", "[[1.5]]");
  }

  private void declareStrings() {
    String[] types = {
      "VARCHAR(9)",
      "CHAR(9)",
      "VARCHAR(9) COLLATE utf8mb4_bin",
      "VARCHAR(9) COLLATE utf8mb4_unicode_ci",
      "VARCHAR(9) COLLATE latin1_swedish_ci"
    };
    domain(TEXT, "''|'b'|'b\\t'|'b c'|'C'|'10'|'9'|'é'|'Ö'|'z'|'it''s'|'\\\\'", types);
    domain(TEXT, "''|'b'|'C'|'é'|'日本'|'ｚ'|'😀'", "VARCHAR(9)", "TEXT COLLATE utf8mb4_bin");
    domain(
        TEXT,
        withLongPrefix("''|'b'|'b c'|'C'|'é'|'z'"),
        "VARCHAR(2010)",
        "TEXT COLLATE utf8mb4_bin");
    domain(BINARY, withLongPrefix("x''|x'00'|x'20'|x'61'|x'ff'"), "VARBINARY(2001)", "BLOB");
    domain(JSON, "'null'|'-1'|'2'|'2.5'|'10'|'\"10\"'|'\"a\"'|'\"B\"'|'false'|'true'", "JSON");
    domain(BITS, "0|1|2|48|255", "BIT(8)", "BIT(64)");
    domain(FOLDED_TEXT, "''|' '|'a'|'A'|'a '|'ab'|'AB'|'b'|'B'|'b  '|'_'", types);
    domain(BINARY, "x''|x'00'|x'0000'|x'61'|x'6100'|x'6120'|x'80'|x'ff'", "VARBINARY(4)");
    domain(ENUM, "'low'|'medium'|'high'|'all'", "ENUM('low','medium','high','all')");
    domain(ENUM, "''|'z'|'a'|'z,a'|'m'|'z,a,m'", "SET('z','a','m')");
  }

  private void declareTimes() {
    domain(
        DATE,
        "'1969-12-31'|'2023-02-28'|'2023-12-31'|'2024-01-01'|'2024-01-29'|'2024-01-31'"
            + "|'2024-02-28'|'2024-02-29'|'2024-03-01'|'2024-03-31'",
        "DATE");
    domain(
        DATETIME,
        "'2023-12-31 23:59:59'|'2024-01-01 00:00:00'|'2024-01-01 00:00:00.25'"
            + "|'2024-01-01 00:01:30'|'2024-01-01 01:00:00'|'2024-01-02 00:00:00.000001'"
            + "|'2024-02-29 12:00:00'",
        "DATETIME",
        "DATETIME(6)",
        "TIMESTAMP(3) NULL");
    domain(
        TIME,
        "'-30:00:00'|'-00:00:01'|'00:00:00'|'00:00:00.5'|'00:01:30'|'01:00:00'|'23:59:59'"
            + "|'100:00:00'",
        "TIME",
        "TIME(3)");
    domain(
        DATETIME,
        "'2024-03-10 01:59:59'|'2024-03-10 02:30:00'|'2024-03-10 03:00:00'|'2024-03-31 02:30:00'"
            + "|'2024-11-03 01:30:00'",
        "DATETIME");
    // None is in the second pass of the repeated hour, which SummerTimeTest explains and covers.
    domain(
        INSTANT,
        "'2024-03-31 00:59:59'|'2024-03-31 01:00:00'|'2024-10-26 23:50:00'|'2024-10-27 00:30:00'"
            + "|'2024-10-27 00:59:59.25'|'2024-10-27 02:00:00'|'2024-10-27 02:30:00'",
        "TIMESTAMP NULL",
        "TIMESTAMP(3) NULL");
    domain(YEAR, "0|1901|1970|2000|2024|2155", "YEAR");
    domain(ZERO_DATE, "'0000-00-00'|'1000-01-01'|'2024-02-29'|'9999-12-31'", "DATE", "DATETIME");
    // Months go with dates alone. Proof: month-bound.
    rangeOffsets(
        DATE,
        "INTERVAL {0..31} DAY",
        "INTERVAL {1..5} WEEK",
        "INTERVAL {1..2} MONTH",
        "INTERVAL 1 QUARTER",
        "INTERVAL 1 YEAR",
        "INTERVAL '1-1' YEAR_MONTH");
    rangeOffsets(
        DATETIME,
        "INTERVAL {0..90} SECOND",
        "INTERVAL {1..25} HOUR",
        "INTERVAL {1..60} DAY",
        "INTERVAL 250000 MICROSECOND",
        "INTERVAL '1:30' MINUTE_SECOND",
        "INTERVAL '1 1' DAY_HOUR");
    rangeOffsets(INSTANT, "INTERVAL {0..90} MINUTE", "INTERVAL 1 SECOND", "INTERVAL 1 DAY");
    rangeOffsets(TIME, "INTERVAL {0..90} SECOND", "INTERVAL {1..60} MINUTE", "INTERVAL 24 HOUR");
  }

  private void declareFunctions() {
    function(Role.AGGREGATE, DECIMAL, "SUM({DECIMAL})", "SUM({UNSIGNED})");
    function(Role.AGGREGATE, FINAL, "SUM({EXTREME_INTEGER})", "SUM({EXTREME_DECIMAL})");
    function(Role.AGGREGATE, APPROXIMATE, "SUM({FLOAT})", "AVG({FLOAT})");
    function(
        Role.AGGREGATE,
        QUOTIENT,
        "AVG({INTEGER})",
        "AVG({DECIMAL})",
        "AVG({EXTREME_INTEGER})",
        "AVG({EXTREME_DECIMAL})");
    for (String name :
        List.of("STD", "STDDEV", "STDDEV_POP", "STDDEV_SAMP", "VARIANCE", "VAR_POP", "VAR_SAMP")) {
      for (Kind kind : List.of(INTEGER, DECIMAL, REAL, FLOAT)) {
        function(Role.AGGREGATE, APPROXIMATE, name + "(" + kind.placeholder() + ")");
      }
    }
    for (String name : List.of("BIT_AND", "BIT_OR", "BIT_XOR")) {
      for (Kind kind : List.of(INTEGER, UNSIGNED, EXTREME_INTEGER)) {
        function(Role.AGGREGATE, FINAL, name + "(" + kind.placeholder() + ")");
      }
    }
    // No TIME. Proof: json-time.
    for (Kind kind : List.of(INTEGER, DECIMAL, FOLDED_TEXT, DATE, DATETIME, INSTANT, JSON)) {
      function(
          Role.ORDERED_AGGREGATE,
          DOCUMENT,
          "JSON_ARRAYAGG(" + kind.placeholder() + ")",
          "JSON_OBJECTAGG(COALESCE({INTEGER}, 0), " + kind.placeholder() + ")");
    }
    function(Role.POSITION, DECIMAL, "LAG({INTEGER}, 1, [[0.5]])", "LEAD({DECIMAL}, {1..2}, 0)");
    function(Role.POSITION, TEXT, "LAG({TEXT}, 1, [['none']])");
  }

  private void declareScalars() {
    scalar(
        INTEGER,
        "({INTEGER} DIV {INTEGER})",
        "IF({CONDITION}, {INTEGER}, {0..3})",
        "GREATEST({INTEGER}, {INTEGER})",
        "NULLIF({INTEGER}, {0..3})",
        "(CAST({UNSIGNED} AS SIGNED) - {INTEGER})",
        "SIGN({DECIMAL})",
        "DATEDIFF({DATE}, {DATE})",
        "TIMESTAMPDIFF(HOUR, {DATETIME}, {DATETIME})",
        "DAYOFWEEK({DATE})",
        "CHAR_LENGTH({FOLDED_TEXT})");
    scalar(UNSIGNED, "({UNSIGNED} + {0..5})", "({UNSIGNED} * 2)", "({UNSIGNED} % {2..4})");
    scalar(
        DECIMAL,
        "({DECIMAL} + {INTEGER})",
        "({DECIMAL} - {DECIMAL})",
        "({DECIMAL} * [[1.5]])",
        "({UNSIGNED} * 0.25)",
        "(- {DECIMAL})",
        "ROUND({DECIMAL})",
        "IFNULL({DECIMAL}, 0)",
        "CAST({INTEGER} AS DECIMAL(20,1))");
    scalar(
        QUOTIENT,
        "({DECIMAL} / {DECIMAL})",
        "({INTEGER} / {INTEGER})",
        "({UNSIGNED} / {INTEGER})",
        "(100 * {DECIMAL} / {DECIMAL})",
        "({DECIMAL} / {INTEGER} * 1000000)",
        "ROUND({DECIMAL} / {INTEGER}, 2)",
        "({DECIMAL} - {QUOTIENT})",
        "COALESCE({QUOTIENT}, 0)");
    scalar(APPROXIMATE, "SQRT(ABS({DECIMAL}))", "({FLOAT} * 2)", "POW({UNSIGNED}, 2)");
    scalar(TEXT, "CONCAT({TEXT}, '-', {INTEGER})");
    scalar(FOLDED_TEXT, "CONCAT('a', {FOLDED_TEXT})", "LEFT({FOLDED_TEXT}, 1)");
    scalar(DATE, "({DATE} + INTERVAL {1..40} DAY)", "LAST_DAY({DATE})", "DATE({DATETIME})");
    scalar(DOCUMENT, "JSON_ARRAY({JSON}, {INTEGER})");
    scalar(DATETIME, "({DATETIME} - INTERVAL {1..90} MINUTE)");
    scalar(
        FINAL,
        "DATE_FORMAT({DATETIME}, '%Y/%m/%d %H')",
        "TIMEDIFF({TIME}, {TIME})",
        "HEX({BINARY})",
        "UNIX_TIMESTAMP({INSTANT})",
        "CONCAT({INSTANT})",
        "TIMESTAMPDIFF(MINUTE, {INSTANT}, {INSTANT})",
        "({YEAR} + 1)",
        "({BITS} + 0)",
        "JSON_TYPE({JSON})",
        "HEX({TEXT})",
        "CONCAT('#', {ENUM})",
        "CONCAT({DECIMAL}, '%')",
        "({EXTREME_INTEGER} DIV 3)",
        "({EXTREME_DECIMAL} + {DECIMAL})");
    scalar(
        CONDITION,
        "({INTEGER} <=> {INTEGER})",
        "({UNSIGNED} <= {1..4})",
        "({DECIMAL} > {INTEGER})",
        "({DATE} >= [['2024-01-31']])",
        "({ENUM} = 'high')",
        "({CONDITION} XOR {CONDITION})");
  }

  /** By default both releases sort by the first 1,024 bytes alone, and so split groups apart. */
  @Override
  void configure(Subject subject) throws SQLException {
    String settings =
        "SET time_zone = '%s', max_sort_length = 8192, sort_buffer_size = 2097152"
            .formatted(SummerTime.ZONE);
    Scratch.execute(subject.connection(), settings);
    Scratch.execute(subject.oracle(), settings);
  }

  @Override
  List<SecondOpinion> secondOpinions() {
    return List.of(SecondOpinion.values());
  }

  /** Making the tables costs as much as twenty statements. */
  @Override
  int statementsPerSeed() {
    return 50;
  }

  /** Proof: bits-of-rollup-key. */
  @Override
  boolean avoids(Select select, List<Outline> outlines) {
    return select.source().grouping().contains("ROLLUP")
        && BITS_OF_KEY.matcher(select.sql()).find();
  }

  /** Proof: time-in-list. */
  @Override
  boolean takesNullInList(Kind kind) {
    return kind != TIME;
  }

  /** Proof: filter-lost-in-lookup. */
  @Override
  boolean takesRangeInSubqueryUnderOr() {
    return false;
  }

  /** Proof: set-operation-read-twice. */
  @Override
  boolean repeatsSetOperations() {
    return false;
  }

  /** Proof: unread-division. */
  @Override
  boolean failsWrite(String sql) {
    return sql.contains(" DIV ") || sql.contains(" / ");
  }

  /** Proofs: nullif-in-json, decimal-bound, strict-recursion and microsecond. */
  @Override
  boolean anEngineFails(String sql) {
    return sql.lines().anyMatch(line -> line.matches(".*JSON_ARRAY\\(.*, NULLIF\\(.*"))
        || sql.contains("a.k >= -0.01")
        || (sql.contains("RECURSIVE") && (failsWrite(sql) || sql.contains("00.000001'")));
  }

  @Override
  boolean hasStandardExtras() {
    return false;
  }

  @Override
  boolean hasRollup() {
    return true;
  }

  @Override
  boolean hasJoinExtras() {
    return true;
  }

  @Override
  Kind integerSum() {
    return DECIMAL;
  }

  @Override
  List<Integer> rowCounts() {
    return List.of(0, 1, 3, 6, 8, 12, 12, 20, 20, 30, 40, 100);
  }

  @Override
  String longText(String integer, int length) {
    return "CONCAT(REPEAT('x', " + length + "), " + integer + ")";
  }

  @Override
  Optional<String> indexKey(String column, String type) {
    boolean isLong = type.matches("(TEXT|BLOB|\\w+\\(\\d{4}).*");
    return type.equals("JSON") ? Optional.empty() : Optional.of(isLong ? column + "(3)" : column);
  }

  @Override
  String insert() {
    return "INSERT IGNORE"; // The default SQL mode rejects zero dates.
  }
}
