package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/**
 * One row of the server's EXPLAIN. What it shows as NULL is empty.
 *
 * @param access such as {@code ref}, or {@code ALL} for a scan
 */
record TableRead(
    String selectType, String table, String access, String index, String rows, String extra) {
  static List<TableRead> of(Sql query, ServerVersion server, Backend backend) {
    int further = server.explainsPartitions() ? 1 : 0;
    List<DataType> types = new ArrayList<>(Collections.nCopies(10 + 2 * further, MySqlTypes.TEXT));
    types.set(0, MySqlTypes.UNSIGNED);
    if (!server.mariadb()) {
      types.set(8 + further, MySqlTypes.UNSIGNED);
    }
    if (further > 0) {
      types.set(10, MySqlTypes.DOUBLE);
    }
    List<TableRead> reads = new ArrayList<>();
    try (Rows rows = backend.probe(Sql.words("EXPLAIN", query), types)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int row = 0; row < batch.size(); row++) {
          reads.add(
              new TableRead(
                  text(batch, 1, row),
                  text(batch, 2, row),
                  text(batch, 3 + further, row),
                  text(batch, 5 + further, row),
                  text(batch, 8 + further, row),
                  text(batch, types.size() - 1, row)));
        }
      }
    }
    return reads;
  }

  private static String text(Batch batch, int column, int row) {
    Vector values = batch.column(column);
    return values.isNull(row)
        ? ""
        : values.isInteger(row) ? Long.toString(values.integer(row)) : values.text(row);
  }

  boolean storesRows() {
    return selectType.contains("DERIVED")
        || extra.contains("Using filesort")
        || extra.contains("Using temporary");
  }

  /** InnoDB keeps the rows themselves in the primary key. */
  boolean readsOneTree() {
    return index.isEmpty()
        || index.equals("PRIMARY")
        || List.of(extra.split("; ", -1)).contains("Using index");
  }

  @Override
  public String toString() {
    return Stream.of(
            table.isEmpty()
                ? ""
                : table
                    + (access.equals("ALL")
                        ? " by a scan"
                        : " by " + access + (index.isEmpty() ? "" : " on " + index)),
            rows.isEmpty() ? "" : "about " + rows + " rows",
            extra)
        .filter(part -> !part.isEmpty())
        .collect(joining("; "));
  }
}
