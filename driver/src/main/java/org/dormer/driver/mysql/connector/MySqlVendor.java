package org.dormer.driver.mysql.connector;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.driver.mysql.MySqlBackend;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.driver.vendor.WriteRules;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;

/** The adapter for a driver that speaks MySQL's protocol. */
public final class MySqlVendor implements Vendor {
  private final Connection connection;
  private final Connector driver;

  private MySqlVendor(Connection connection, Connector driver) {
    this.connection = connection;
    this.driver = driver;
  }

  public static Vendor connectorJ(Connection connection) {
    return new MySqlVendor(connection, new ConnectorJ8(connection));
  }

  public static Vendor connectorJ5(Connection connection) {
    return new MySqlVendor(connection, new ConnectorJ5(connection));
  }

  public static Vendor mariaDb(Connection connection) {
    return new MySqlVendor(connection, new MariaDbConnector(connection));
  }

  /**
   * The pulls go past a pool's wrapper. HikariCP would take the transaction for unused, and lend
   * the connection out again with its snapshot and locks.
   */
  @Override
  public void beforeQuery() throws SQLException {
    if (connection.unwrap(Connection.class) != connection && !connection.getAutoCommit()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("DO 0");
      }
    }
  }

  @Override
  public String translateEscapes(String sql) throws SQLException {
    return connection.nativeSQL(sql);
  }

  @Override
  public boolean isPreparedOnMySql(Statement statement) throws SQLException {
    return driver.isServerPrepared(statement);
  }

  @Override
  public Backend backend(Execution execution) {
    return new MySqlBackend(new ConnectorChannel(connection, driver, execution), execution);
  }

  @Override
  public Presenter presenter(List<Column> columns, Statement caller) throws SQLException {
    return new MySqlPresenter(
        driver, columns, driver.receivesBinary(caller), caller.getResultSetType());
  }

  @Override
  public void discardResults(Statement statement) throws SQLException {
    statement.execute("DO 0");
  }

  @Override
  public WriteRules writes() {
    return new MySqlWrites(driver);
  }

  @Override
  public SQLException cancelled() {
    return driver.cancelled();
  }
}
