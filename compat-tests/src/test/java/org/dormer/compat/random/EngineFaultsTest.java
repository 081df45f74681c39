package org.dormer.compat.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the proofs of {@code engine-faults.txt}, without Dormer. One that fails after an upgrade of
 * its engine has an exclusion that can go.
 */
class EngineFaultsTest {
  private static final Pattern QUESTION = Pattern.compile("([\\d.]+): (.*) => (.*)");

  @RegisterExtension static final Comparison mysql = Comparison.mysql();
  @RegisterExtension static final Comparison sqlite = Comparison.sqlite();

  private static final Map<String, Scratch> ENGINES =
      Map.of(
          "5.7", mysql.old(), "8.4", mysql.modern(), "3.23", sqlite.old(), "3.54", sqlite.modern());

  static Stream<Named<List<String>>> proofs() throws IOException {
    try (InputStream file = EngineFaultsTest.class.getResourceAsStream("engine-faults.txt")) {
      return Stream.of(new String(file.readAllBytes(), UTF_8).split("\n(?=\\[)", -1))
          .skip(1)
          .map(section -> section.lines().filter(line -> !line.matches("(--.*)?")).toList())
          .map(lines -> Named.of(lines.get(0), lines.subList(1, lines.size())));
    }
  }

  @ParameterizedTest
  @MethodSource("proofs")
  void questionsWithOneAnswerGetTwo(List<String> lines) throws SQLException {
    List<String> setUp = lines.stream().takeWhile(QUESTION.asMatchPredicate().negate()).toList();
    List<String> recorded = new ArrayList<>();
    List<String> answers = new ArrayList<>();
    for (String line : lines.subList(setUp.size(), lines.size())) {
      Matcher question = QUESTION.matcher(line);
      assertThat(question.matches()).as(line).isTrue();
      recorded.add(question.group(3));
      answers.add(ask(ENGINES.get(question.group(1)), setUp, question.group(2)));
    }
    assertThat(answers).isEqualTo(recorded).hasSize(2).doesNotHaveDuplicates();
  }

  private static String ask(Scratch engine, List<String> setUp, String question)
      throws SQLException {
    Connection connection = engine.vendor();
    Scratch.execute(connection, "DROP TABLE IF EXISTS t");
    for (String statement : setUp) {
      Scratch.execute(connection, statement);
    }
    try {
      if (question.startsWith("INSERT")) {
        Scratch.execute(connection, question);
        return "written";
      }
      List<String> rows = Answer.of(connection, question).lines();
      return rows.isEmpty() ? "no rows" : String.join(" ", rows);
    } catch (SQLException e) {
      return "error " + e.getErrorCode();
    }
  }
}
