package org.dormer.cli.query;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what an account may do, with statements that read no row and change nothing. */
record PrivilegeCheck(Connection connection) {
  private static final int MAX_TABLES = 200;
  private static final int MAX_NAMED = 5;
  private static final int MYSQL_NO_DATABASE = 1046;

  /** What the account can read of the tables that it sees in its current schema. */
  String reading() throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    String catalog = connection.getCatalog();
    if (isMySql() && (catalog == null || catalog.isEmpty())) {
      return "not checked, because the URL names no database";
    }
    List<String> tables = new ArrayList<>();
    String schema = isMySql() ? null : connection.getSchema();
    String[] types = {"TABLE", "BASE TABLE", "VIEW"};
    try (ResultSet found = database.getTables(catalog, schema, "%", types)) {
      while (tables.size() < MAX_TABLES && found.next()) {
        tables.add(found.getString("TABLE_NAME"));
      }
    }
    String quote = database.getIdentifierQuoteString().strip();
    List<String> denied = new ArrayList<>();
    for (String table : tables) {
      String name = quote + table.replace(quote, quote + quote) + quote;
      if (attempt("SELECT * FROM " + name + " WHERE 1 = 0").isPresent()) {
        denied.add(table);
      }
    }
    String all = (tables.size() == MAX_TABLES ? "the first " : "") + tables.size();
    if (denied.isEmpty()) {
      return tables.isEmpty()
          ? "the account sees no table"
          : "yes, " + tables.size() + " of " + all;
    }
    return "MISSING: SELECT on %d of %s: %s%s"
        .formatted(
            denied.size(),
            all,
            String.join(", ", denied.subList(0, Math.min(denied.size(), MAX_NAMED))),
            denied.size() > MAX_NAMED ? ", ..." : "");
  }

  /**
   * Empty where no right is known to be needed. MySQL checks it as it prepares the statement, which
   * is never run: even a temporary table may reach the binary log.
   */
  Optional<String> temporaryTables() throws SQLException {
    if (!isMySql()) {
      return Optional.empty();
    }
    Optional<SQLException> refusal =
        attempt("PREPARE dormer_check FROM 'CREATE TEMPORARY TABLE dormer_check (x INT)'");
    if (refusal.isEmpty()) {
      return Optional.of("yes");
    }
    String reason =
        refusal.get().getErrorCode() == MYSQL_NO_DATABASE
            ? "none, because the URL names no database"
            : "MISSING: GRANT CREATE TEMPORARY TABLES (" + refusal.get().getMessage() + ")";
    return Optional.of(
        reason
            + "\nThey are optional. Without them Dormer refuses a statement only if the"
            + "\ndatabase must read back more of a window's rows than fit into a query.");
  }

  private boolean isMySql() throws SQLException {
    return List.of("MySQL", "MariaDB").contains(connection.getMetaData().getDatabaseProductName());
  }

  private Optional<SQLException> attempt(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return Optional.empty();
    } catch (SQLException e) {
      if (connection.isClosed()) {
        throw e;
      }
      return Optional.of(e);
    }
  }
}
