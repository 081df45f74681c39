package org.dormer.compat.optimizer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query in the file of a rule. Empty lines part the cases. Each has a comment, a line that starts
 * with {@code fires} or {@code stays}, and below that the query's plan under all the rules.
 *
 * @param fires whether the plan is another one without the rule
 */
record PlanCase(String rule, String comment, boolean fires, String sql, List<String> plan) {
  static Path file(String rule) {
    return Path.of("src/test/resources/org/dormer/compat/optimizer", rule + ".plans");
  }

  static List<PlanCase> read(String rule) throws IOException {
    return Stream.of(Files.readString(file(rule)).strip().split("\\R{2,}"))
        .map(block -> parse(rule, block.lines().toList()))
        .toList();
  }

  private static PlanCase parse(String rule, List<String> lines) {
    if (lines.size() < 2
        || !lines.get(0).startsWith("--")
        || !lines.get(1).matches("(fires|stays) .+")) {
      throw new IllegalArgumentException(
          file(rule)
              + " needs a comment, and then `fires SQL` or `stays SQL`, at: "
              + lines.get(0));
    }
    String[] query = lines.get(1).split(" ", 2);
    return new PlanCase(
        rule, lines.get(0), query[0].equals("fires"), query[1], lines.subList(2, lines.size()));
  }

  PlanCase with(List<String> otherPlan) {
    return new PlanCase(rule, comment, fires, sql, otherPlan);
  }

  /** As it stands in the file. */
  String text() {
    return String.join(
        "\n", comment, (fires ? "fires " : "stays ") + sql, String.join("\n", plan), "");
  }

  @Override
  public String toString() {
    return rule + " " + comment;
  }
}
