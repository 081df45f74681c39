package org.dormer.compat.load;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import org.dormer.compat.Scratch;

/** The table, and the answers that the database gives by itself. */
final class Data {
  /** Rows are wide, so that a query needs more than its share of the memory and little time. */
  static final int ROWS = 12_000;

  private static final String PADDING = "-".repeat(180);

  private final Map<Query, Digest> answers = new EnumMap<>(Query.class);

  Data(Scratch database) throws SQLException {
    database.execute("CREATE TABLE t (id INT PRIMARY KEY, x INT, s VARCHAR(200), f FLOAT)");
    Connection connection = database.vendor();
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
      for (int id = 0; id < ROWS; id++) {
        insert.setInt(1, id);
        insert.setInt(2, id * 7919 % 1009);
        insert.setString(3, text(id));
        insert.setInt(4, id);
        insert.execute();
      }
    }
    connection.setAutoCommit(true);
    for (Query query : Query.values()) {
      try (PreparedStatement select = connection.prepareStatement(query.sql)) {
        select.setInt(1, -1);
        answers.put(query, Digest.of(select.executeQuery(), query.isOrdered(), row -> {}));
      }
    }
  }

  /** Column {@code s} of a row. */
  static String text(int id) {
    return id * 104_729L % 1_000_003 + PADDING;
  }

  Digest answer(Query query) {
    return answers.get(query);
  }
}
