package org.dormer.compat.random;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    INVALID
  }

  record Fault(Trial trial, Verdict verdict, String detail) {}

  private static final int SHRINK_ATTEMPTS = 80;

  private final Grammar grammar;
  private final Comparison engines;
  private final List<Subject> subjects;
  private Dataset loaded;

  Judge(Grammar grammar, Comparison engines, List<Subject> subjects) throws SQLException {
    this.grammar = grammar;
    this.engines = engines;
    this.subjects = subjects;
    for (Subject subject : subjects) {
      grammar.configure(subject);
    }
  }

  Optional<Fault> judge(Trial trial) throws SQLException {
    load(trial.dataset());
    Map<Connection, Answer> expected = new IdentityHashMap<>();
    for (Subject subject : subjects) {
      String name = subject.name() + ": ";
      try {
        if (!expected.containsKey(subject.oracle())) {
          expected.put(subject.oracle(), trial.answer(subject.oracle()));
        }
      } catch (SQLException e) {
        return Optional.of(new Fault(trial, Verdict.INVALID, name + e));
      }
      try {
        Optional<String> difference =
            trial
                .answer(subject.connection())
                .differenceFrom(expected.get(subject.oracle()), trial.statement().isOrdered());
        if (difference.isPresent()) {
          return Optional.of(new Fault(trial, Verdict.WRONG, name + difference.get()));
        }
      } catch (SQLException e) {
        return Optional.of(new Fault(trial, Verdict.REFUSED, name + e));
      } catch (RuntimeException | AssertionError e) {
        String origin = Stream.of(e.getStackTrace()).limit(4).toList().toString();
        return Optional.of(new Fault(trial, Verdict.CRASHED, name + e + " at " + origin));
      }
    }
    return Optional.empty();
  }

  /** A smaller trial with the same verdict. */
  Fault shrink(Fault fault) throws SQLException {
    Fault smallest = fault;
    Iterator<Trial> candidates = fault.trial().simpler().iterator();
    for (int attempt = 0; attempt < SHRINK_ATTEMPTS && candidates.hasNext(); attempt++) {
      Optional<Fault> found = judge(candidates.next());
      if (found.isPresent() && found.get().verdict() == fault.verdict()) {
        smallest = found.get();
        candidates = smallest.trial().simpler().iterator();
      }
    }
    restoreColumns(fault.trial().dataset());
    return smallest;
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
      // An answer that depends on the stored order then differs, instead of agreeing by luck.
      engines.modern().execute(dataset.reversed().setUp(grammar).toArray(String[]::new));
      loaded = dataset;
    }
  }
}
