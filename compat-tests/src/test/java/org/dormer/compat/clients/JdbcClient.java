package org.dormer.compat.clients;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.IsolatedDrivers;

/** A release of a JDBC driver, without Dormer's driver beside it. */
enum JdbcClient {
  CONNECTOR_J_5_1("mysql-5.1.jar", "mysql", "useSSL=false&characterEncoding=UTF-8"),
  CONNECTOR_J("mysql-newest.jar", "mysql", "sslMode=DISABLED"),
  MARIADB_CONNECTOR_J("mariadb-newest.jar", "mariadb", "sslMode=disable");

  private final String jar;
  private final String scheme;
  private final String options;

  JdbcClient(String jar, String scheme, String options) {
    this.jar = jar;
    this.scheme = scheme;
    this.options = options;
  }

  Connection connect(Login login, boolean serverPrepares) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", login.user());
    properties.setProperty("password", login.password());
    properties.setProperty("useServerPrepStmts", Boolean.toString(serverPrepares));
    String url =
        "jdbc:%s://127.0.0.1:%d/%s?%s".formatted(scheme, login.port(), login.database(), options);
    return new IsolatedDrivers(List.of(Path.of("target", "dependency", jar)))
        .connect(url, properties);
  }

  String doChores(Login login, boolean serverPrepares) throws SQLException {
    StringBuilder transcript = new StringBuilder();
    try (Connection connection = connect(login, serverPrepares);
        Statement statement = connection.createStatement();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO notes VALUES (?, ?)");
        PreparedStatement ranks = connection.prepareStatement(Chores.WINDOW_QUERY)) {
      insert(insert, 1, Chores.TEXT);
      connection.setAutoCommit(false);
      insert(insert, 2, "undone");
      connection.rollback();
      for (ResultSet rows = statement.executeQuery("SELECT id, body FROM notes"); rows.next(); ) {
        String body = rows.getString(2);
        transcript.append(rows.getInt(1) + " " + (Chores.TEXT.equals(body) ? "intact" : body));
        transcript.append('\n');
      }

      ranks.setInt(1, 1);
      for (ResultSet rows = ranks.executeQuery(); rows.next(); ) {
        transcript.append(rows.getInt(1) + " " + rows.getLong(2) + " " + rows.getString(3) + "\n");
      }

      try {
        statement.execute("SELECT * FROM absent");
      } catch (SQLException e) {
        transcript.append("error " + e.getErrorCode() + "\n");
      }
    }
    return transcript.toString();
  }

  private static void insert(PreparedStatement insert, int id, String body) throws SQLException {
    insert.setInt(1, id);
    insert.setString(2, body);
    insert.executeUpdate();
  }
}
