package org.dormer.compat.standard;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.dormer.compat.Answer;

/** An embedded database, reached through Dormer. */
public final class Database implements AutoCloseable {
  public final Connection connection;

  private final Release release;
  private final String address;
  private final List<Connection> opened = new ArrayList<>();

  Database(Release release, String address, String... options) throws SQLException {
    this.release = release;
    this.address = address;
    connection = connect(options);
  }

  /** One more connection. With {@code dormer.mode=never} it shows what the vendor's driver does. */
  Connection connect(String... options) throws SQLException {
    Properties properties = new Properties();
    Stream.of(options)
        .map(option -> option.split("=", 2))
        .forEach(pair -> properties.setProperty(pair[0], pair[1]));
    opened.add(0, release.connect("jdbc:dormer:" + address, properties));
    return opened.get(0);
  }

  /** One more connection, of the vendor's own. */
  public Connection connectWithoutDormer() throws SQLException {
    opened.add(0, release.driver().connect("jdbc:" + address, new Properties()));
    return opened.get(0);
  }

  void execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Inserts rows, whose values are made from their numbers, counted from 1. */
  void insert(String table, int rows, IntFunction<List<Object>> values) throws SQLException {
    insert(connection, table, rows, values);
  }

  static void insert(
      Connection connection, String table, int rows, IntFunction<List<Object>> values)
      throws SQLException {
    String marks = String.join(", ", Collections.nCopies(values.apply(1).size(), "?"));
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
      for (int row = 1; row <= rows; row++) {
        List<Object> cells = values.apply(row);
        for (int i = 0; i < cells.size(); i++) {
          insert.setObject(i + 1, cells.get(i));
        }
        insert.executeUpdate();
      }
    }
    connection.commit();
    connection.setAutoCommit(true);
  }

  List<String> lines(String sql, Object... parameters) throws SQLException {
    return (parameters.length == 0
            ? Answer.of(connection, sql)
            : Answer.ofPrepared(connection, sql, parameters))
        .lines();
  }

  @Override
  public void close() throws SQLException {
    for (Connection each : opened) {
      if (!each.isClosed() && !each.getAutoCommit()) {
        each.rollback();
      }
      each.close();
    }
  }
}
