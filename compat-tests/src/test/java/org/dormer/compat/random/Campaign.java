package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.dormer.compat.Comparison;
import org.dormer.compat.random.Judge.Fault;
import org.dormer.compat.random.Judge.Verdict;

/**
 * Many trials, of which every failure is reported. Each seed gives one dataset and a few
 * statements.
 */
record Campaign(String name, Grammar grammar, Generator workload, List<Long> seeds) {

  private static final int FAULTS_SHOWN = 3;
  private static final int LONGEST_DETAIL = 600;

  void run(Comparison engines, List<Subject> subjects) throws SQLException, IOException {
    runInTurns(engines, List.of(subjects));
  }

  /** Each trial goes to the next team of subjects. */
  void runInTurns(Comparison engines, List<List<Subject>> teams) throws SQLException, IOException {
    int faultsToShrink = Integer.parseInt(System.getProperty("random.shrink", "10"));
    List<Subject> subjects = teams.stream().flatMap(List::stream).toList();
    for (Subject subject : subjects) {
      workload.configure(grammar, subject);
    }
    Judge judge = new Judge(grammar, engines, subjects);
    String family = workload.name().toLowerCase(Locale.ROOT);
    Path file = Path.of("target", "random-" + name + "-" + family + ".sql").toAbsolutePath();
    List<String> failures = new ArrayList<>();
    List<String> recantations = new ArrayList<>();
    int statements = 0;
    for (long seed : seeds) {
      int turn = 0;
      for (Trial trial : workload.trials(grammar, new Dice(seed))) {
        statements++;
        Fault fault = judge.judge(trial, teams.get(turn++ % teams.size())).orElse(null);
        if (fault == null) {
          continue;
        }
        if (fault.verdict() == Verdict.ORACLE_RECANTS) {
          recantations.add(report(seed, fault));
        } else {
          failures.add(
              report(seed, failures.size() < faultsToShrink ? judge.shrink(fault) : fault));
        }
      }
      String progress = "-- Seeds %d to %d%n".formatted(seeds.get(0), seed);
      Files.write(
          file,
          Stream.of(List.of(progress), failures, recantations).flatMap(List::stream).toList());
    }
    String summary =
        "Of %d statements, %d failed, and on %d the oracle contradicted itself. All are in %s"
            .formatted(statements, failures.size(), recantations.size(), file);
    System.out.println(summary);
    if (!failures.isEmpty()) {
      fail(
          failures.stream()
              .limit(FAULTS_SHOWN)
              .collect(joining("\n", summary + "; the first:\n\n", "")));
    }
  }

  private String report(long seed, Fault fault) {
    String detail = fault.detail().replaceAll("\\R", " ");
    return ("-- %s, seed %d, %s: %." + LONGEST_DETAIL + "s%n%s%n%s%n")
        .formatted(
            fault.verdict(),
            seed,
            fault.subject().name(),
            detail,
            fault.trial().setUp(grammar),
            fault.trial().query());
  }
}
