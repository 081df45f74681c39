package org.dormer.compat.random;

import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.dormer.compat.Comparison;
import org.dormer.compat.random.Judge.Fault;

/**
 * Many trials, of which every failure is reported. Each seed gives one dataset and a few queries,
 * so {@code -Drandom.seed=N -Drandom.seeds=1} repeats a failure.
 */
record Campaign(String name, Grammar grammar, Workload workload, int defaultSeeds) {
  private static final int QUERIES_PER_SEED = 25;
  private static final int FAULTS_SHOWN = 3;
  private static final int LONGEST_DETAIL = 600;

  void run(Comparison engines, List<Subject> subjects) throws SQLException, IOException {
    long firstSeed = Long.parseLong(System.getProperty("random.seed", "1"));
    int seeds = Integer.parseInt(System.getProperty("random.seeds", "" + defaultSeeds));
    int faultsToShrink = Integer.parseInt(System.getProperty("random.shrink", "10"));
    Judge judge = new Judge(grammar, engines, subjects);
    String family = workload.name().toLowerCase(Locale.ROOT);
    Path file = Path.of("target", "random-" + name + "-" + family + ".sql").toAbsolutePath();
    List<String> reports = new ArrayList<>();
    for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
      for (Trial trial : trials(seed)) {
        Optional<Fault> fault = judge.judge(trial);
        if (fault.isPresent()) {
          boolean shrink = reports.size() < faultsToShrink;
          reports.add(report(seed, shrink ? judge.shrink(fault.get()) : fault.get()));
        }
      }
      Files.write(file, reports);
    }
    if (!reports.isEmpty()) {
      fail(
          "%d of %d queries failed. All are in %s; the first:%n%n%s"
              .formatted(
                  reports.size(),
                  seeds * QUERIES_PER_SEED,
                  file,
                  String.join("\n", reports.subList(0, Math.min(FAULTS_SHOWN, reports.size())))));
    }
  }

  private List<Trial> trials(long seed) {
    Dice dice = new Dice(seed);
    Dataset dataset = Dataset.random(grammar, dice);
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < QUERIES_PER_SEED; i++) {
      trials.add(new Trial(dataset, workload.next(grammar, dice, dataset), dice.oneIn(2)));
    }
    return trials;
  }

  private String report(long seed, Fault fault) {
    String detail = fault.detail().replaceAll("\\R", " ");
    return ("-- %s, seed %d, %." + LONGEST_DETAIL + "s%n%s%n%s%n")
        .formatted(
            fault.verdict(), seed, detail, fault.trial().setUp(grammar), fault.trial().query());
  }
}
