package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.SqlEditor;

/**
 * One attempt at a statement. On InnoDB from REPEATABLE READ up, its {@link Protection} is enough:
 * a snapshot for a query, and locks for a write. That fails at a lower level, on other engines and
 * within some views. There the attempt is optimistic, and its reads go through a {@link
 * Validation}.
 */
final class MySqlAttempt implements Attempt {
  private static final int DATABASE_ACCESS_DENIED = 1044;
  private static final int TARGET_IS_READ = 1093;
  private static final int TABLE_LOCKED_FOR_READING = 1099;
  private static final int TABLE_NOT_LOCKED = 1100;
  private static final int TABLE_OPENED_TWICE = 1137;
  private static final int TABLE_ACCESS_DENIED = 1142;
  private static final int TARGET_IS_READ_BY_VIEW = 1443;
  private static final int TEMPORARY_TABLE_IN_TRANSACTION = 1787;
  private static final int TRANSACTION_IS_READ_ONLY = 1792;

  private final Attempts attempts;
  private final Protection protection;
  private final Backend backend;
  private final TemporaryCopies copies;
  private Optional<Validation> validation = Optional.empty();
  private boolean hasWritten;

  private MySqlAttempt(Attempts attempts) {
    this.attempts = attempts;
    backend = attempts.backend;
    copies = new TemporaryCopies(backend);
    protection = new Protection(attempts);
  }

  /**
   * Begins an attempt, or the next one if this cannot take its locks.
   *
   * @param earlier what the attempt before it has read
   */
  static Attempt begin(Attempts attempts, List<Validation.Request> earlier) {
    MySqlAttempt attempt = new MySqlAttempt(attempts);
    try {
      attempt.prepare(earlier);
      return attempt;
    } catch (RuntimeException failure) {
      Cleanup undoing = () -> attempt.end(false);
      try (undoing) {
        throw failure;
      } catch (RuntimeException undone) {
        return attempt.retry(undone);
      }
    }
  }

  private void prepare(List<Validation.Request> earlier) {
    protection.lock();
    boolean needed =
        isGuarded()
            ? !protection.isComplete() || outlastsProtection()
            : !protection.isComplete() && !attempts.work.readsOnce();
    if (needed && !attempts.hasMet(Obstacle.NO_LOCKS)) {
      boolean copying = protection.mayReadStale() && mayCopy();
      Validation reads =
          new Validation(attempts, protection, Optional.of(copies).filter(used -> copying));
      validation = Optional.of(reads);
      if (prefersIndependentReads()) {
        reads.prefetch(earlier);
      }
    }
  }

  /** Whether the write must find that the reads still hold. */
  private boolean isGuarded() {
    return attempts.dependsOnState || protection.mayReadStale();
  }

  /** A SET is sent after the transaction has ended, and a CREATE TABLE ends it. */
  private boolean outlastsProtection() {
    return attempts
        .write()
        .filter(
            write ->
                write.verb() == Command.Verb.ASSIGN || (Protection.commits(write) && !stages()))
        .isPresent();
  }

  /** Whether a new table's rows go to a temporary table first, while the locks still hold. */
  private boolean stages() {
    return attempts.dependsOnState
        && mayCopy()
        && attempts.write().filter(Protection::commits).isPresent();
  }

  private boolean mayCopy() {
    return attempts.conflicts() > 0 && !attempts.hasMet(Obstacle.NO_TEMPORARY_TABLES);
  }

  @Override
  public boolean prefersIndependentReads() {
    return validation.isPresent() && attempts.conflicts() > 0 && !isGuarded();
  }

  @Override
  public Sql locking(Sql query) {
    return protection.locksRows()
        ? new RowLocks(attempts.access, attempts.session).shared(query)
        : query;
  }

  @Override
  public Backend reads() {
    return new ForwardingBackend() {
      @Override
      protected Backend next() {
        return backend;
      }

      @Override
      public Rows read(Sql query, List<DataType> types, long likelyRows) {
        return validation
            .flatMap(reads -> reads.read(query, types, likelyRows))
            .orElseGet(() -> backend.read(protection.locking(query), types, likelyRows));
      }
    };
  }

  @Override
  public Backend last() {
    return new ForwardingBackend() {
      @Override
      protected Backend next() {
        return backend;
      }

      @Override
      public Rows read(Sql query, List<DataType> types, long likelyRows) {
        return validation
            .map(reads -> reads.readLast(query, types, likelyRows))
            .orElseGet(() -> backend.read(query, types, likelyRows));
      }

      @Override
      public long write(Sql statement) {
        hasWritten = true;
        return stages() ? createByStages(statement) : send(statement);
      }
    };
  }

  private long send(Sql statement) {
    if (!isGuarded()) {
      validation.ifPresent(Validation::validate);
    }
    return validation
        .map(reads -> reads.write(statement, backend::write))
        .orElseGet(() -> backend.write(statement));
  }

  private long createByStages(Sql statement) {
    SqlEditor editor = new SqlEditor(statement, attempts.session.grammar());
    Command.Write create = (Command.Write) Command.parse(editor.all().tokens()).body();
    Span source = requireNonNull(create.source()).span();
    String copy = copies.make(editor.result(source), this::send);
    protection.unlockTables();
    return backend.write(
        Sql.words(editor.result(editor.all().before(source)), "SELECT * FROM", copy));
  }

  @Override
  public void validate() {
    validation.ifPresent(Validation::validate);
    protection.unlockTables();
  }

  @Override
  public Optional<Transactions.Series> beginSeries(List<? extends Term> columns) {
    return attempts
        .write()
        .filter(write -> !attempts.hasMet(Obstacle.NO_TRANSACTION) && !copies.areAllowed())
        .flatMap(write -> InsertSeries.begin(write, backend));
  }

  @Override
  public void end(boolean keep) {
    try (copies) {
      validation.ifPresent(Validation::close);
      protection.end(keep);
    }
  }

  @Override
  public Attempt retry(RuntimeException failure) {
    return attempts.after(this, failure);
  }

  /** Whether a rollback takes all of this attempt away, and nothing of the caller's. */
  boolean isUndoneByRollback() {
    return protection.isOwn() && attempts.access.changesOnlyInnoDb();
  }

  List<Validation.Request> requests() {
    return validation.map(Validation::requests).orElse(List.of());
  }

  /** What an error tells of the way in which this attempt went about the statement. */
  Optional<Obstacle> obstacle(int errorCode) {
    return switch (errorCode) {
      case TABLE_LOCKED_FOR_READING, TABLE_NOT_LOCKED ->
          protection.locksTables()
              ? Optional.of(Obstacle.NO_TABLE_LOCKS)
              : Optional.of(Obstacle.NO_LOCKS)
                  .filter(locked -> validation.isPresent() || protection.locksRows());
      case TRANSACTION_IS_READ_ONLY ->
          Optional.of(Obstacle.NO_LOCKS).filter(none -> protection.locksRows());
      case TABLE_OPENED_TWICE, TARGET_IS_READ, TARGET_IS_READ_BY_VIEW ->
          validation.map(reads -> Obstacle.NO_COMBINED_CHECKS);
      case TEMPORARY_TABLE_IN_TRANSACTION, DATABASE_ACCESS_DENIED, TABLE_ACCESS_DENIED -> {
        if (errorCode == TEMPORARY_TABLE_IN_TRANSACTION && protection.isOwn()) {
          yield Optional.of(Obstacle.NO_TRANSACTION);
        }
        yield mayCopy()
            ? Optional.of(Obstacle.NO_TEMPORARY_TABLES)
            : Optional.of(Obstacle.NO_EXCLUSIVE_LOCKS)
                .filter(refused -> protection.locksRows() && !hasWritten);
      }
      default -> Optional.empty();
    };
  }
}
