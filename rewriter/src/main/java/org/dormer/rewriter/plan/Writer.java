package org.dormer.rewriter.plan;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.syntax.Command;

/** Runs a write, with all the reads that it needs, as one unit. */
final class Writer {
  private final BoundStatement.Write write;
  private final Run run;
  private final Transactions transactions;

  Writer(BoundStatement.Write write, Run run, Transactions transactions) {
    this.write = write;
    this.run = run;
    this.transactions = transactions;
  }

  long write() {
    BoundStatement.Creation creation = write.creation();
    boolean commits =
        write.command().verb() == Command.Verb.CREATE_TABLE
            && run.semantics().has(Semantics.Habit.CREATES_IN_STEPS);
    if (!commits && write.command().verb() != Command.Verb.ASSIGN) {
      return run.within(transactions.beginWrite(run.direct()), this::send);
    } else if (creation == null) {
      // Such a statement ends or changes the transaction itself, so only its reads are wrapped.
      return run.within(
          keep -> {},
          () ->
              run.direct()
                  .write(
                      run.within(
                          transactions.beginSnapshot(run.direct()),
                          () -> run.fill(write.statement()),
                          false)));
    }
    return create(creation);
  }

  /** The rows are computed first, so that little can fail once the table exists. */
  private long create(BoundStatement.Creation creation) {
    Sql existing = creation.existing();
    if (existing != null && succeeds(existing)) {
      return run.direct().write(creation.create());
    }
    run.within(
        transactions.beginSnapshot(run.direct()), () -> rows(requireNonNull(write.batched())));
    run.direct().execute(creation.create());
    boolean filled = false;
    try {
      long count =
          run.within(transactions.beginCreated(run.direct(), creation.temporary()), this::send);
      filled = true;
      return count;
    } finally {
      if (!filled) {
        run.direct().execute(creation.drop());
      }
    }
  }

  private boolean succeeds(Sql query) {
    try {
      return !run.direct().describe(query).isEmpty();
    } catch (BackendException missing) {
      return false;
    }
  }

  private RowStore rows(InlinedRows hole) {
    return run.stored(hole, hole.source(), hole.columns());
  }

  /**
   * Rows that are only stored need no exact types, and may go in as many statements as they take.
   */
  private long send() {
    InlinedRows batched = write.batched();
    if (batched == null) {
      return run.direct().write(run.fill(write.statement()));
    }
    RowStore rows = rows(batched);
    int width = batched.columns().size();
    Optional<Batch> whole = Batches.gather(rows.scan(), width, Long.MAX_VALUE);
    if (rows.size() == 0) {
      return write(batched.shape());
    }
    double share = 1.0 / write.statement().gaps().size();
    Rows batches = whole.map(Rows::of).orElseGet(rows::scan);
    Runnable restoreKey = null;
    long count = 0;
    long sent = 0;
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      for (int first = 0; first < batch.size(); ) {
        TableWriter.Table table = batched.writer().write(batch, first, share);
        count += write(table.sql());
        first += table.rows();
        sent += table.rows();
        if (restoreKey == null && count > 0 && sent < rows.size()) {
          restoreKey = transactions.keepFirstKey(run.direct());
        }
      }
    }
    if (restoreKey != null) {
      restoreKey.run();
    }
    return count;
  }

  private long write(Sql table) {
    run.workspace().checkpoint();
    return run.direct()
        .write(
            run.fill(
                write.statement().fill(hole -> hole == write.batched() ? table : Sql.of(hole))));
  }
}
