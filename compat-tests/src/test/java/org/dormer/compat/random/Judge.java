package org.dormer.compat.random;

import static java.util.Comparator.comparing;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;

/** Runs trials on the oracle and on each connection under test. */
final class Judge {
  enum Verdict {
    WRONG,
    REFUSED,
    CRASHED,
    /** The oracle rejects the query, which is a fault of the generator. */
    INVALID,
    /** Asked in another way, the oracle gives the subject's answer. This alone is no failure. */
    ORACLE_RECANTS
  }

  record Fault(Trial trial, Subject subject, Verdict verdict, String detail) {}

  private static final int SHRINK_ATTEMPTS = 400;

  private final Grammar grammar;
  private final Comparison engines;
  private final List<Subject> subjects;
  private Dataset loaded;

  Judge(Grammar grammar, Comparison engines, List<Subject> subjects) {
    this.grammar = grammar;
    this.engines = engines;
    this.subjects = subjects;
  }

  /** The worst fault of any of these subjects. */
  Optional<Fault> judge(Trial trial, List<Subject> team) throws SQLException {
    load(trial.dataset());
    Map<Connection, Answer> expected = new HashMap<>();
    return team.stream()
        .flatMap(subject -> judge(trial, subject, expected).stream())
        .min(comparing(Fault::verdict));
  }

  /** A smaller trial with the same verdict. */
  Fault shrink(Fault fault) throws SQLException {
    Fault smallest = fault;
    Iterator<Trial> candidates = fault.trial().simpler().iterator();
    Set<String> tried = new HashSet<>();
    while (tried.size() < SHRINK_ATTEMPTS && candidates.hasNext()) {
      Trial candidate = candidates.next();
      if (!tried.add(candidate.dataset().hashCode() + candidate.query())) {
        continue;
      }
      load(candidate.dataset());
      Optional<Fault> found = judge(candidate, fault.subject(), new HashMap<>());
      if (found.isPresent() && found.get().verdict() == fault.verdict()) {
        smallest = found.get();
        candidates = smallest.trial().simpler().iterator();
      }
    }
    restoreColumns(fault.trial().dataset());
    return smallest;
  }

  /**
   * @param answers those that the oracles have given to this trial so far
   */
  private Optional<Fault> judge(Trial trial, Subject subject, Map<Connection, Answer> answers) {
    Connection oracle = subject.oracle();
    SQLException rejection = null;
    try {
      if (!answers.containsKey(oracle)) {
        answers.put(oracle, trial.forOracle().answer(oracle));
      }
    } catch (SQLException e) {
      rejection = e;
    }
    try {
      Answer actual = trial.answer(subject.connection());
      if (rejection != null) {
        return Optional.of(
            appeal(new Fault(trial, subject, Verdict.INVALID, rejection.toString()), actual));
      }
      Answer expected = answers.get(oracle);
      return actual
          .differenceFrom(expected, trial.statement().isOrdered())
          .map(difference -> new Fault(trial, subject, Verdict.WRONG, difference))
          .map(fault -> actual.hasColumnsOf(expected) ? appeal(fault, actual) : fault);
    } catch (SQLException e) {
      return Optional.of(
          rejection == null
              ? new Fault(trial, subject, Verdict.REFUSED, e.toString())
              : new Fault(trial, subject, Verdict.INVALID, rejection.toString()));
    } catch (RuntimeException | AssertionError e) {
      String origin = Stream.of(e.getStackTrace()).limit(4).toList().toString();
      return Optional.of(new Fault(trial, subject, Verdict.CRASHED, e + " at " + origin));
    }
  }

  private Fault appeal(Fault fault, Answer actual) {
    return grammar.secondOpinions().stream()
        .filter(
            opinion ->
                opinion.confirms(actual, fault.trial().forOracle(), fault.subject().oracle()))
        .findFirst()
        .map(
            opinion ->
                new Fault(
                    fault.trial(),
                    fault.subject(),
                    Verdict.ORACLE_RECANTS,
                    opinion + ", " + fault.detail()))
        .orElse(fault);
  }

  /** SQLite rejects USING on a column that another connection added, until it reads a table. */
  private void restoreColumns(Dataset dataset) throws SQLException {
    load(dataset);
    for (Subject subject : subjects) {
      Answer.of(subject.connection(), "SELECT COUNT(*) FROM t");
    }
  }

  private void load(Dataset dataset) throws SQLException {
    if (!dataset.equals(loaded)) {
      engines.old().execute(dataset.setUp(grammar).toArray(String[]::new));
      // An answer that depends on the stored order or on an index then differs, instead of agreeing
      // by luck.
      engines.modern().execute(dataset.forOracle().setUp(grammar).toArray(String[]::new));
      loaded = dataset;
    }
  }
}
