package org.dormer.compat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** A SQLite database in a temporary file, so that several connections can share it. */
final class SqliteSite implements Site {
  interface Library {
    Connection connect(String url, Properties properties) throws SQLException;
  }

  private final String name;
  private final Library library;
  private Path file;

  SqliteSite(String name, Library library) {
    this.name = name;
    this.library = library;
  }

  @Override
  public void create() {
    try {
      file = Files.createTempFile("dormer-test-", ".db");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String address(Account account) {
    return "sqlite:" + file;
  }

  @Override
  public Connection open(String url, Account account, Properties properties) throws SQLException {
    Connection connection = library.connect(url, properties);
    Scratch.execute(
        connection, account == Account.READER ? "PRAGMA query_only = 1" : "PRAGMA synchronous = 0");
    return connection;
  }

  @Override
  public void drop() {
    try {
      Files.delete(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return name + " SQLite";
  }
}
