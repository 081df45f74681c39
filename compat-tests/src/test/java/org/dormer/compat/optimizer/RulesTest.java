package org.dormer.compat.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.rewriter.optimizer.Phase;
import org.dormer.rewriter.optimizer.RuleSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the {@link PlanCase}s of every rule. {@code -Dplans.update} writes their plans anew. */
class RulesTest {
  /** Amounts tie and may be NULL. Names differ in letter case alone. */
  @RegisterExtension
  static final Comparison engines =
      Comparison.sqlite(
          "CREATE TABLE customers (id INTEGER PRIMARY KEY, city INT)",
          "INSERT INTO customers VALUES (1, 10), (2, 10), (3, 20), (4, 30), (9, 10)",
          """
          CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INT, amount INT, name TEXT COLLATE NOCASE)""",
          """
          WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 24)
          INSERT INTO orders SELECT i, NULLIF(i % 5, 0), NULLIF(i * 7 % 9, 0), SUBSTR('aAbBc', i * i % 7 % 5 + 1, 1) FROM n""");

  static List<String> rules() {
    Stream<String> rules =
        Stream.of(Phase.values()).flatMap(phase -> phase.rules().stream()).map(Object::toString);
    return Stream.concat(Stream.of(RuleSet.SHARING), rules).toList();
  }

  static List<PlanCase> cases() throws IOException {
    List<PlanCase> cases = new ArrayList<>();
    for (String rule : rules()) {
      if (Files.exists(PlanCase.file(rule))) {
        cases.addAll(PlanCase.read(rule));
      }
    }
    return cases;
  }

  @BeforeAll
  static void updatePlans() throws IOException {
    for (String rule :
        Boolean.parseBoolean(System.getProperty("plans.update")) ? rules() : List.<String>of()) {
      List<String> texts = new ArrayList<>();
      for (PlanCase each : PlanCase.read(rule)) {
        try {
          texts.add(each.with(plan(engines.old().reader(), each.sql())).text());
        } catch (SQLException e) {
          throw new AssertionError("Cannot plan " + each + ": " + e.getMessage(), e);
        }
      }
      Files.writeString(PlanCase.file(rule), String.join("\n", texts));
    }
  }

  @ParameterizedTest
  @MethodSource("rules")
  void hasCasesOfBothKinds(String rule) throws IOException {
    assertThat(PlanCase.file(rule)).exists();
    assertThat(PlanCase.read(rule)).extracting(PlanCase::fires).contains(true, false);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheRecordedPlan(PlanCase each) throws SQLException {
    assertThat(String.join("\n", plan(engines.old().reader(), each.sql())))
        .as(each.toString())
        .isEqualTo(String.join("\n", each.plan()));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void firesOnlyWhereItShould(PlanCase each) throws SQLException {
    try (Connection without = engines.old().connectWithoutRules(each.rule())) {
      boolean fired = !plan(without, each.sql()).equals(plan(engines.old().reader(), each.sql()));
      assertThat(fired).as("whether the rule fires: %s", each).isEqualTo(each.fires());
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void changesNoAnswer(PlanCase each) throws SQLException {
    Answer expected = Answer.of(engines.modern().vendor(), each.sql());
    assertThat(expected.rows()).as("the rows of %s", each).isNotEmpty();
    boolean ordered = each.sql().matches(".* ORDER BY [^()]*");
    for (String disabled : List.of("", each.rule(), "all")) {
      try (Connection dormer = engines.old().connectWithoutRules(disabled)) {
        assertThat(Answer.of(dormer, each.sql()).differenceFrom(expected, ordered))
            .as("%s, without [%s]", each, disabled)
            .isEmpty();
      }
    }
  }

  /** Dormer's own nodes. */
  private static List<String> plan(Connection connection, String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("EXPLAIN " + sql)) {
      while (rows.next()) {
        lines.add(rows.getString(1));
      }
    }
    lines.removeIf(line -> line.matches(" *(Backend|Seek|Advice|Rules): .*"));
    return lines;
  }
}
