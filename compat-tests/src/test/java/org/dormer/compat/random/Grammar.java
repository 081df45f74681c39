package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;
import static org.dormer.compat.random.Kind.APPROXIMATE;
import static org.dormer.compat.random.Kind.CONDITION;
import static org.dormer.compat.random.Kind.FOLDED_TEXT;
import static org.dormer.compat.random.Kind.INTEGER;
import static org.dormer.compat.random.Kind.REAL;
import static org.dormer.compat.random.Kind.TEXT;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an engine's queries are made of. Scalar functions must give the same answer in the old and
 * the modern release, because Dormer leaves them to the backend. Each shape that is left out names
 * its proof in {@code engine-faults.txt}.
 */
abstract class Grammar {
  record Function(Role role, Rule rule) {}

  final Map<Kind, List<Domain>> domains = new EnumMap<>(Kind.class);
  final Map<Kind, List<String>> rangeOffsets = new EnumMap<>(Kind.class);
  final List<Rule> scalars = new ArrayList<>();

  /** By name, so that a function which takes many kinds is drawn no more often than another. */
  final Map<String, List<Function>> functions = new TreeMap<>();

  /** Whether the engine has GROUPS, EXCLUDE, FILTER and NULLS FIRST. */
  abstract boolean hasStandardExtras();

  abstract boolean hasRollup();

  /** Whether the old release has RIGHT JOIN, and joins in UPDATE and DELETE. */
  abstract boolean hasJoinExtras();

  /** Whether values of any two kinds can be compared, by rules that do not depend on the plan. */
  boolean comparesAnyKinds() {
    return false;
  }

  /** A RANGE frame with offsets, in a spelling that the modern engine gets right for this key. */
  String spellRange(String frame, Kind key) {
    return frame;
  }

  /** The kind of a sum of integers. */
  abstract Kind integerSum();

  /** Table sizes. The modern engine takes quadratic time for some frames, which limits them. */
  abstract List<Integer> rowCounts();

  /** Text of about that length, made from an integer. */
  abstract String longText(String integer, int length);

  /** How an index names a column of this type, if it can have one. */
  Optional<String> indexKey(String column, String type) {
    return Optional.of(column);
  }

  /** The start of an INSERT that accepts every literal of the domains. */
  abstract String insert();

  /**
   * Whether the modern engine is known to answer a query of this shape wrongly. There is an outline
   * for each of its expressions with a window.
   */
  abstract boolean avoids(Select select, List<Outline> outlines);

  /** Whether the modern engine is right about an IN list of this kind that holds NULL. */
  abstract boolean takesNullInList(Kind kind);

  /** Whether the modern engine is right about {@code x IN (SELECT … WHERE y <= 1) OR …}. */
  boolean takesRangeInSubqueryUnderOr() {
    return true;
  }

  /** Whether the modern engine is right about an INTERSECT or EXCEPT that is read twice. */
  boolean repeatsSetOperations() {
    return true;
  }

  /** Whether this write may fail on what a query would only warn of. */
  boolean failsWrite(String sql) {
    return false;
  }

  /** Whether one of the two engines is known to get a part without windows wrong, by itself. */
  boolean anEngineFails(String sql) {
    return false;
  }

  int statementsPerSeed() {
    return 25;
  }

  List<SecondOpinion> secondOpinions() {
    return List.of();
  }

  /** Sets up the two sessions. */
  void configure(Subject subject) throws SQLException {}

  /** The literals are separated by {@code |}. */
  final void domain(Kind kind, String literals, String... types) {
    for (String type : types) {
      domains
          .computeIfAbsent(kind, key -> new ArrayList<>())
          .add(new Domain(type, List.of(literals.split("\\|", -1))));
    }
  }

  /** Each literal after the same 2,000 bytes. */
  static String withLongPrefix(String literals) {
    return Stream.of(literals.split("\\|", -1))
        .map(end -> "CONCAT(REPEAT('p', 2000), " + end + ")")
        .collect(joining("|"));
  }

  final void rangeOffsets(Kind kind, String... templates) {
    rangeOffsets.put(kind, List.of(templates));
  }

  final void scalar(Kind result, String... templates) {
    for (String template : templates) {
      scalars.add(new Rule(result, template));
    }
  }

  final void function(Role role, Kind result, String... templates) {
    for (String template : templates) {
      functions
          .computeIfAbsent(template.substring(0, template.indexOf('(')), name -> new ArrayList<>())
          .add(new Function(role, new Rule(result, template)));
    }
  }

  /** Adds what both engines share. Call it once the domains are declared. */
  final void addCommonRules(Kind rank) {
    domains.keySet().forEach(this::addRulesForAnyKind);
    function(Role.RANKING, rank, "RANK()", "DENSE_RANK()");
    function(Role.RANKING, APPROXIMATE, "PERCENT_RANK()", "CUME_DIST()");
    function(Role.POSITION, rank, "ROW_NUMBER()", "NTILE({1..7})", "NTILE({8..300})");
    function(Role.AGGREGATE, INTEGER, "COUNT(*)");
    function(Role.AGGREGATE, integerSum(), "SUM({INTEGER})", "SUM({CONDITION})");
    function(Role.AGGREGATE, REAL, "SUM({REAL})");
    function(Role.AGGREGATE, APPROXIMATE, "AVG({REAL})");
    scalar(
        INTEGER,
        "({INTEGER} + {INTEGER})",
        "({INTEGER} - {INTEGER})",
        "({INTEGER} * {-3..5})",
        "({INTEGER} % {2..5})",
        "(- {INTEGER})",
        "ABS({INTEGER})",
        "COALESCE({INTEGER}, {-1..9})",
        "CASE {INTEGER} WHEN 1 THEN {INTEGER} WHEN 2 THEN 0 END",
        "CASE WHEN {CONDITION} THEN 1 ELSE 0 END",
        "LENGTH({TEXT})");
    scalar(REAL, "({REAL} + {INTEGER})", "({REAL} - {REAL})", "({REAL} * {-2..4})", "ABS({REAL})");
    scalar(
        APPROXIMATE,
        "({REAL} / {INTEGER})",
        "({REAL} / {REAL})",
        "({APPROXIMATE} * 100)",
        "({REAL} - {APPROXIMATE})",
        "COALESCE({APPROXIMATE}, 0)");
    scalar(TEXT, "COALESCE({TEXT}, [['none']])");
    scalar(FOLDED_TEXT, "LOWER({FOLDED_TEXT})", "SUBSTR({FOLDED_TEXT}, 1, {1..2})");
    scalar(
        CONDITION,
        "({INTEGER} > {-3..5})",
        "({INTEGER} <= {REAL})",
        "({INTEGER} BETWEEN {-5..1} AND {2..9})",
        "({INTEGER} IN (1, {2..4}, NULL))",
        "({INTEGER} NOT IN (0, {1..3}))",
        "({REAL} >= [[0.5]])",
        "({FOLDED_TEXT} = [['A']])",
        "({FOLDED_TEXT} LIKE 'a%')",
        "({TEXT} > [['b']])",
        "({CONDITION} AND {CONDITION})",
        "({CONDITION} OR {CONDITION})",
        "(NOT {CONDITION})");
  }

  private void addRulesForAnyKind(Kind kind) {
    String value = kind.placeholder();
    for (String name : List.of("LAG", "LEAD")) {
      function(
          Role.POSITION,
          kind,
          name + "(" + value + ")",
          name + "(" + value + ", {0..4})",
          name + "(" + value + ", {1..3}, " + value + ")");
    }
    function(
        Role.FRAME_VALUE,
        kind,
        "FIRST_VALUE(" + value + ")",
        "LAST_VALUE(" + value + ")",
        "NTH_VALUE(" + value + ", {1..4})");
    function(Role.AGGREGATE, kind, "MIN(" + value + ")", "MAX(" + value + ")");
    function(Role.AGGREGATE, INTEGER, "COUNT(" + value + ")");
    // Proof: float-choice.
    if (kind != Kind.FLOAT) {
      scalar(
          kind,
          "COALESCE(" + value + ", " + value + ")",
          "CASE WHEN {CONDITION} THEN " + value + " ELSE " + value + " END");
    }
    scalar(
        CONDITION,
        "(" + value + " IS NULL)",
        "(" + value + " = " + value + ")",
        "(" + value + " < " + value + ")");
  }
}
