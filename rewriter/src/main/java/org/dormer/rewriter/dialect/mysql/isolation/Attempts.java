package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Conflict;
import org.dormer.rewriter.dialect.Transactions.Work;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The attempts at one statement, and what those so far have shown. */
public final class Attempts {
  /** What rules out a way to isolate the statement. The server tells only by an error. */
  enum Obstacle {
    /** With {@code enforce_gtid_consistency}, no transaction may make a temporary table. */
    NO_TRANSACTION,
    /** The account may not lock tables, or a statement names one twice under one alias. */
    NO_TABLE_LOCKS,
    NO_TEMPORARY_TABLES,
    /** FOR UPDATE needs the right to read the target, and on MySQL 8 to update or delete too. */
    NO_EXCLUSIVE_LOCKS,
    /** No statement may name a temporary table twice, and some writes may not read their target. */
    NO_COMBINED_CHECKS,
    /** After the caller's LOCK TABLES nothing can change, and in READ ONLY a write fails anyway. */
    NO_LOCKS
  }

  private static final int DEADLOCK = 1213;

  final Work work;
  final SessionState session;
  final Backend backend;
  final Workspace workspace;
  final TableAccess access;

  /** Whether a write, besides storing what Dormer has read, relies on it still being true. */
  final boolean dependsOnState;

  private final UserVariables variables;
  private final Set<Obstacle> obstacles = EnumSet.noneOf(Obstacle.class);
  private int conflicts;

  private Attempts(Work work, SessionState session, Backend backend, Workspace workspace) {
    this.work = work;
    this.session = session;
    this.backend = backend;
    this.workspace = workspace;
    access = new TableAccess(work.statement(), session, backend);
    Span last = new Tokens(work.last().text(), session.grammar()).all();
    dependsOnState =
        write().filter(write -> !write.tables().isEmpty()).isPresent()
            || access.readsTarget()
            || !access.catalog().usedBy(last).isEmpty();
    variables = UserVariables.save(work.statement().span(), backend);
  }

  /** Looks up the statement's tables, and begins the first attempt. */
  public static Attempt first(
      Work work, SessionState session, Backend backend, Workspace workspace) {
    return MySqlAttempt.begin(new Attempts(work, session, backend, workspace), List.of());
  }

  Optional<Command.Write> write() {
    return work.statement() instanceof Command.Write write ? Optional.of(write) : Optional.empty();
  }

  /** How many attempts other clients have spoilt. */
  int conflicts() {
    return conflicts;
  }

  /**
   * Whether to lock more than the native statement does, since checks have failed or cannot run.
   */
  boolean arePessimistic() {
    return conflicts > 0 || access.hasEffects();
  }

  boolean hasMet(Obstacle obstacle) {
    return obstacles.contains(obstacle);
  }

  /** Notes an obstacle, and tells whether it is new. */
  boolean meet(Obstacle obstacle) {
    return obstacles.add(obstacle);
  }

  /** Begins the next attempt, or throws if the failure would only recur. */
  Attempt after(MySqlAttempt attempt, RuntimeException failure) {
    if (failure instanceof Conflict
        || (failure instanceof BackendException error && Guard.hasFired(error))
        || (errorCode(failure) == DEADLOCK && attempt.isUndoneByRollback())) {
      if (++conflicts == Attempt.MAX_CONFLICTS) {
        throw Conflict.refusal(
            "Run it again. To let Dormer hold them off, run it under autocommit, on InnoDB tables"
                + " or with the LOCK TABLES privilege.");
      }
    } else if (attempt.obstacle(errorCode(failure)).filter(this::meet).isEmpty()) {
      throw failure;
    }
    variables.restore(backend);
    return MySqlAttempt.begin(this, attempt.requests());
  }

  private static int errorCode(Throwable failure) {
    if (failure instanceof BackendException refused) {
      return refused.error().getErrorCode();
    }
    return failure.getCause() == null ? 0 : errorCode(failure.getCause());
  }
}
