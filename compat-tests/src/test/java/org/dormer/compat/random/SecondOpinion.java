package org.dormer.compat.random;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;

/** A way to put a question to MySQL 8.4 again that must not change its answer. */
enum SecondOpinion {
  /** The groups are made first, then the windows, then the DISTINCT, each in its own query. */
  IN_STEPS {
    @Override
    Optional<Answer> ask(Trial trial, Connection oracle) throws SQLException {
      if (!(trial.statement() instanceof Select select)) {
        return Optional.empty();
      }
      return Optional.of(
          new Trial(trial.dataset(), Steps.of(select), trial.prepared()).answer(oracle));
    }
  },

  /** The optimizer may move nothing between a query and its subqueries. */
  UNOPTIMIZED {
    @Override
    Optional<Answer> ask(Trial trial, Connection oracle) throws SQLException {
      return with(
          "derived_merge=off,derived_condition_pushdown=off,semijoin=off,materialization=off",
          trial,
          oracle);
    }
  },

  /**
   * The rows of an IN subquery are stored. Where 8.4 instead looks the value up in a derived table,
   * it may drop the subquery's filter.
   */
  MATERIALIZED {
    @Override
    Optional<Answer> ask(Trial trial, Connection oracle) throws SQLException {
      return with("subquery_materialization_cost_based=off", trial, oracle);
    }
  };

  private static Optional<Answer> with(String switches, Trial trial, Connection oracle)
      throws SQLException {
    Scratch.execute(oracle, "SET optimizer_switch = '" + switches + "'");
    try {
      return Optional.of(trial.answer(oracle));
    } finally {
      Scratch.execute(oracle, "SET optimizer_switch = DEFAULT");
    }
  }

  abstract Optional<Answer> ask(Trial trial, Connection oracle) throws SQLException;

  /** Whether the oracle now gives these rows. Labels and types may follow the way of asking. */
  boolean confirms(Answer actual, Trial trial, Connection oracle) {
    try {
      return ask(trial, oracle)
          .map(answer -> new Answer(actual.labels(), actual.types(), answer.rows()))
          .filter(answer -> actual.differenceFrom(answer, trial.statement().isOrdered()).isEmpty())
          .isPresent();
    } catch (SQLException e) {
      return false;
    }
  }
}
