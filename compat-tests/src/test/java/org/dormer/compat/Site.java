package org.dormer.compat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** Where a {@link Scratch} database lives. */
sealed interface Site permits ServerSite, SqliteSite {
  void create() throws SQLException;

  /** The URL after {@code jdbc:} or {@code jdbc:dormer:}. */
  String address(Account account);

  Connection open(String url, Account account, Properties properties) throws SQLException;

  void drop() throws SQLException;
}
