package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.Sql;

/**
 * MySQL 5.5, in which no type has fractions of a second. It describes most computed times as having
 * six digits of them all the same, and shows those only in a value that has any.
 */
final class WholeSeconds extends ForwardingBackend {
  private final Backend server;

  WholeSeconds(Backend server) {
    this.server = server;
  }

  @Override
  protected Backend next() {
    return server;
  }

  @Override
  public List<Column> describe(Sql query) {
    return server.describe(query).stream()
        .map(column -> isTemporal(column) ? withScale(column, 0) : column)
        .toList();
  }

  /** Drivers cut a time to its column's scale, so a column with any fraction gets all digits. */
  static List<Column> fitted(List<Column> columns, RowStore rows) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                isTemporal(columns.get(i)) && hasFraction(rows, i, columns.get(i).type())
                    ? withScale(columns.get(i), 6)
                    : columns.get(i))
        .toList();
  }

  private static boolean hasFraction(RowStore rows, int column, DataType type) {
    try (Rows scan = rows.scan()) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        Vector times = batch.column(column);
        if (IntStream.range(0, batch.size())
            .anyMatch(
                row -> !times.isNull(row) && PackedTime.hasFraction(times.integer(row), type))) {
          return true;
        }
      }
      return false;
    }
  }

  private static boolean isTemporal(Column column) {
    return column.type().encoding() == Encoding.DATE_TIME
        || column.type().encoding() == Encoding.TIME;
  }

  private static Column withScale(Column column, int scale) {
    DataType type = column.type();
    return new Column(
        column.label(),
        DataType.of(type.name(), type.precision(), scale).withNullable(type.nullable()),
        column.origin());
  }
}
