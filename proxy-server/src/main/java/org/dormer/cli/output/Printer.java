package org.dormer.cli.output;

import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes results in one format, one after another. */
public interface Printer {
  /** Is told of each row that has been printed, and may throw to stop the rest. */
  interface Listener {
    void printed(long rows) throws SQLException;
  }

  void start(List<String> labels) throws IOException;

  /** The printer may keep the array. */
  void row(FormattedValue[] cells) throws IOException;

  /** Writes out all that is held back. */
  void finish() throws IOException;

  /** Prints a result and returns its size. If reading fails, the rows up to there are printed. */
  default long print(ResultSet result, Listener listener) throws IOException, SQLException {
    DatabaseMetaData database = result.getStatement().getConnection().getMetaData();
    ResultSetMetaData columns = result.getMetaData();
    ValueFormatters.Formatter[] formatters =
        new ValueFormatters.Formatter[columns.getColumnCount()];
    List<String> labels = new ArrayList<>();
    for (int i = 0; i < formatters.length; i++) {
      labels.add(columns.getColumnLabel(i + 1));
      formatters[i] = ValueFormatters.of(database, columns, i + 1);
    }
    start(labels);
    long rows = 0;
    try {
      while (result.next()) {
        FormattedValue[] cells = new FormattedValue[formatters.length];
        for (int i = 0; i < cells.length; i++) {
          cells[i] = formatters[i].get(result, i + 1);
        }
        row(cells);
        listener.printed(++rows);
      }
    } catch (SQLException e) {
      finish();
      throw e;
    }
    finish();
    return rows;
  }
}
