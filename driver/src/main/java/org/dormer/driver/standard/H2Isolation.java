package org.dormer.driver.standard;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.dormer.driver.vendor.Internals;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;

/**
 * Gives several statements a consistent view of an H2 1.4 database, which has no snapshots. An
 * embedded database is isolated by holding its monitor, as H2's own statements do. For a remote
 * one, the work is retried if a table has changed since it was read.
 */
final class H2Isolation {
  private static final int ATTEMPTS = 10;

  /** A view's count is that of its tables. */
  private static final String CHANGE_COUNTS =
      "SELECT TABLE_SCHEMA, TABLE_NAME, LAST_MODIFICATION FROM INFORMATION_SCHEMA.TABLES"
          + " WHERE TABLE_TYPE <> 'SYSTEM TABLE'";

  private record Table(String schema, String name) {
    boolean mayBeReadBy(String sql) {
      return Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").matcher(sql).find();
    }
  }

  private static final class Changed extends SQLTransactionRollbackException {
    private static final long serialVersionUID = 1;

    Changed(Table table) {
      super(
          "Other connections kept changing "
              + table.name()
              + " between the reads of this statement, and H2 1.4 has no snapshots. Run it again.",
          "40001");
    }
  }

  private final Connection connection;
  private final Set<Table> read = new HashSet<>();

  /** Null unless changes are being watched for. */
  private @Nullable Map<Table, Long> before;

  H2Isolation(Connection connection) {
    this.connection = connection;
  }

  <T> T during(Supplier<T> work) throws SQLException {
    Connection own = connection.unwrap(Connection.class);
    if (own.getClass().getName().equals("org.h2.jdbc.JdbcConnection")) {
      Object session = Internals.get(own, "getSession");
      if (!(Boolean) Internals.get(session, "isRemote")) {
        Object database = Internals.get(session, "getDatabase");
        if (!(Boolean) Internals.get(database, "isMultiThreaded")) {
          // In the order in which H2 takes them.
          synchronized (session) {
            synchronized (database) {
              return work.get();
            }
          }
        }
      }
    }
    return watching(work);
  }

  private <T> T watching(Supplier<T> work) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      before = changeCounts();
      try {
        return work.get();
      } catch (BackendException failure) {
        if (!(failure.error() instanceof Changed) || attempt == ATTEMPTS) {
          throw failure;
        }
      } finally {
        before = null;
        read.clear();
      }
    }
  }

  /** H2 has computed the whole result by now. It fits those before it if they still hold. */
  void afterQuery(String sql) throws SQLException {
    if (before != null) {
      List<Table> tables =
          before.keySet().stream().filter(table -> table.mayBeReadBy(sql)).toList();
      if (!tables.isEmpty()) {
        check(before);
        read.addAll(tables);
      }
    }
  }

  /** An INSERT reads nothing itself. After any write, the counts include that write. */
  void beforeWrite(String sql) throws SQLException {
    if (before != null && !sql.regionMatches(true, 0, "INSERT", 0, "INSERT".length())) {
      check(before);
    }
    before = null;
  }

  private void check(Map<Table, Long> earlier) throws SQLException {
    Map<Table, Long> now = read.isEmpty() ? earlier : changeCounts();
    for (Table table : read) {
      if (!Objects.equals(earlier.get(table), now.get(table))) {
        throw new Changed(table);
      }
    }
  }

  private Map<Table, Long> changeCounts() throws SQLException {
    Map<Table, Long> counts = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(CHANGE_COUNTS)) {
      while (rows.next()) {
        counts.put(new Table(rows.getString(1), rows.getString(2)), rows.getLong(3));
      }
    }
    return counts;
  }
}
