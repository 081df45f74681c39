package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.KeyList;
import org.jspecify.annotations.Nullable;

/**
 * Fills the placeholders of a text with rows: within the text if they fit, and else in a temporary
 * table.
 */
final class Placeholders {
  private final Execution execution;
  private final ResultCache results;
  private final List<Sql> drops = new ArrayList<>();

  Placeholders(Execution execution, ResultCache results) {
    this.execution = execution;
    this.results = results;
  }

  /** How much of the largest statement each placeholder of a text may take. */
  static double share(Sql text) {
    return 1.0 / Math.max(1, text.placeholders().size());
  }

  /** The text without rows, but with the very types that CREATE TABLE is to take from it. */
  static Sql declared(Sql text) {
    return text.fill(
        placeholder ->
            placeholder instanceof InlinedRows rows
                ? InlinedRows.asTable(declared(rows.writer().definition()))
                : placeholder.shape());
  }

  /** Fills the placeholders for which {@code ready} has no query. */
  Sql fill(Sql text, Map<Sql.Placeholder, Sql> ready) {
    double share = share(text);
    // MySQL cannot name a temporary table twice, so each occurrence of a placeholder has its own.
    Map<Sql.Placeholder, Integer> occurrences = new HashMap<>();
    return text.fill(
        placeholder -> {
          if (ready.containsKey(placeholder)) {
            return InlinedRows.asTable(ready.get(placeholder));
          }
          List<Object> key =
              List.of(placeholder, share, occurrences.merge(placeholder, 1, Integer::sum));
          return results.get(
              key,
              Sql.class,
              () ->
                  placeholder instanceof KeyList list
                      ? keys(list, share)
                      : table((InlinedRows) placeholder, share));
        });
  }

  private Sql keys(KeyList list, double share) {
    Batch values = execution.provided(list.values()).orElse(null);
    if (values == null
        || execution.attempt().prefersIndependentReads()
        || list.writer().write(values, 0, share).rows() < values.size()) {
      return list.shape();
    }
    return values.size() == 0
        ? list.none()
        : list.writer()
            .list(values)
            .map(listed -> Sql.concat("IN (", listed, ")"))
            .orElseGet(list::shape);
  }

  RowStore rows(InlinedRows placeholder) {
    return execution.stored(placeholder);
  }

  /** All the rows as one query, if they fit. */
  Optional<Sql> inline(InlinedRows placeholder, double share) {
    return inline(placeholder.writer(), rows(placeholder), placeholder.columns().size(), share);
  }

  private static Optional<Sql> inline(TableWriter writer, RowStore rows, int width, double share) {
    return Batches.gather(rows.scan(), width, Long.MAX_VALUE)
        .map(batch -> writer.write(batch, 0, share))
        .filter(table -> table.rows() == rows.size())
        .map(TableWriter.Table::sql);
  }

  private Sql table(InlinedRows placeholder, double share) {
    return table(
        placeholder.writer(),
        rows(placeholder),
        placeholder.columns().size(),
        share,
        "read the result of a subquery");
  }

  /**
   * These rows as a table for FROM.
   *
   * @param purpose what the backend must do with them, for the error if it cannot
   */
  Sql table(TableWriter writer, RowStore rows, int width, double share, String purpose) {
    Optional<String> obstacle = writer.inexact();
    Supplier<Optional<Sql>> inline =
        () ->
            inline(writer, rows, width, share)
                .flatMap(
                    written ->
                        obstacle.isPresent() ? writer.restored(written) : Optional.of(written))
                .map(InlinedRows::asTable);
    Optional<Sql> first =
        obstacle.isPresent() || writer.prefersTemporary(rows.size())
            ? Optional.empty()
            : inline.get();
    if (first.isPresent()) {
      return first.get();
    }
    String name = newName();
    TableWriter.Temporary table = writer.temporary(name);
    try {
      add(declared(table.create()), table.drop());
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      String reason = obstacle.orElse("its " + rows.size() + " rows exceed " + writer.limit());
      String message =
          "The backend must "
              + purpose
              + ", but "
              + reason
              + ", and a temporary table could not be made: ";
      return inline.get().orElseThrow(() -> new UploadRefusedException(message, refused));
    }
    return writer.fill(name, rows.scan(), this::add);
  }

  /** The rows of a query in a temporary table, unless the backend will not make one. */
  Optional<Sql> copy(Sql query) {
    Optional<TableWriter.Temporary> copy = execution.semantics().uploads().copy(newName(), query);
    try {
      copy.ifPresent(table -> add(table.create(), table.drop()));
      return copy.map(TableWriter.Temporary::table);
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      return Optional.empty();
    }
  }

  private static String newName() {
    return "dormer_" + UUID.randomUUID().toString().replace("-", "");
  }

  private void add(Sql statement, @Nullable Sql drop) {
    execution.workspace().checkpoint(); // Short statements, since only this can notice a cancel.
    try {
      execution.direct().execute(statement);
    } catch (BackendException failure) {
      if (failure.isTransient() && drop != null) {
        drops.add(0, drop); // The table may exist. If not, this fails after all the others.
      }
      throw failure;
    }
    Stream.ofNullable(drop).forEach(drops::add);
  }

  void dropTables() {
    while (!drops.isEmpty()) {
      execution.direct().execute(drops.remove(drops.size() - 1));
    }
  }
}
