package org.dormer.rewriter.execution;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.syntax.Command;

/** Runs a write, with all the reads that it needs, as one unit. */
final class WriteExecutor {
  private static final String TABLE_EXISTS = "42S01";

  private final BoundStatement.Write write;
  private final Execution execution;
  private final Backend backend;
  private final Attempt attempt;

  WriteExecutor(BoundStatement.Write write, Execution execution) {
    this.write = write;
    this.execution = execution;
    this.backend = execution.direct();
    this.attempt = execution.attempt();
  }

  long write() {
    if (write.command().verb() == Command.Verb.ASSIGN) {
      return execution.within(Transactions.Unit.NONE, this::assign);
    }
    BoundStatement.Creation creation = write.creation();
    return execution.within(attempt, () -> creation == null ? send() : create(creation));
  }

  /** A SET may change how transactions work, so only its reads are in one. */
  private long assign() {
    return attempt
        .last()
        .write(execution.atomically(attempt, () -> execution.fill(write.statement())));
  }

  /** The rows come first: the new table may hide one that they are read from. */
  private long create(BoundStatement.Creation creation) {
    execution.placeholders().rows(requireNonNull(write.batched()));
    attempt.validate();
    try {
      backend.write(Placeholders.declared(creation.create()));
    } catch (BackendException failure) {
      Sql existing = creation.existing();
      if (existing == null || !TABLE_EXISTS.equals(failure.error().getSQLState())) {
        throw failure;
      }
      return backend.write(Placeholders.declared(existing));
    }
    return execution.atomically(
        keep -> {
          if (!keep) {
            backend.execute(creation.drop());
          }
        },
        this::send);
  }

  private long send() {
    InlinedRows batched = write.batched();
    if (batched == null) {
      return sendWhole();
    }
    Optional<Sql> whole =
        execution.placeholders().inline(batched, Placeholders.share(write.statement()));
    if (whole.isPresent()) {
      return send(batched, whole.get());
    }
    return attempt
        .beginSeries(batched.columns())
        .map(series -> execution.atomically(series, () -> sendInBatches(batched, series)))
        .orElseGet(this::sendWhole);
  }

  private long sendWhole() {
    return attempt.last().write(execution.fill(write.statement()));
  }

  private long sendInBatches(InlinedRows batched, Transactions.Series series) {
    long count = 0;
    try (Rows batches = execution.placeholders().rows(batched).scan()) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int first = 0; first < batch.size(); ) {
          TableWriter.Table table = part(batched, batch.slice(first, batch.size()), series);
          count += send(batched, table.sql());
          series.sent();
          first += table.rows();
        }
      }
    }
    return count;
  }

  /** The most leading rows that both fit a statement and suit the series. */
  private TableWriter.Table part(InlinedRows batched, Batch rows, Transactions.Series series) {
    Batch wanted = rows.slice(0, series.size(rows.size()));
    TableWriter.Table table =
        batched.writer().write(wanted, 0, Placeholders.share(write.statement()));
    return table.rows() == wanted.size()
        ? table
        : part(batched, wanted.slice(0, table.rows()), series);
  }

  private long send(InlinedRows batched, Sql table) {
    execution.workspace().checkpoint();
    return attempt
        .last()
        .write(execution.placeholders().fill(write.statement(), Map.of(batched, table)));
  }
}
