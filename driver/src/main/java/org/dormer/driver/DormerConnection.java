package org.dormer.driver;

import java.io.Reader;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.dormer.driver.DormerPreparedStatement.Preparation;
import org.dormer.driver.forwarding.ForwardingConnection;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Settings;
import org.dormer.rewriter.syntax.Script;

/** The vendor's connection, with statements that are routed before they run. */
final class DormerConnection extends ForwardingConnection implements ScriptSource, Coverage {
  private final WindowRunner runner;

  DormerConnection(Connection vendor, Settings settings) throws SQLException {
    super(vendor);
    runner = new WindowRunner(vendor, settings);
  }

  WindowRunner runner() {
    return runner;
  }

  @Override
  public Script script(Reader text) {
    return new Script(text, runner::grammar);
  }

  @Override
  public boolean passesEverything() {
    return runner.passesEverything();
  }

  @Override
  public void close() throws SQLException {
    try (vendor) {
      runner.close();
    } catch (SQLException e) {
      runner.reopen(); // Derby refuses to close within a transaction.
      throw e;
    }
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    vendor.abort(executor);
    runner.abort();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    runner.noteChangeOfDatabase();
    vendor.setCatalog(catalog);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    runner.noteChangeOfDatabase();
    vendor.setSchema(schema);
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    return new DormerDatabaseMetaData(vendor.getMetaData(), this);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return new DormerStatement<>(vendor.createStatement(), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return new DormerStatement<>(vendor.createStatement(type, concurrency), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return new DormerStatement<>(vendor.createStatement(type, concurrency, holdability), this);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, vendor::prepareStatement);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepare(sql, text -> vendor.prepareStatement(text, type, concurrency));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepare(sql, text -> vendor.prepareStatement(text, type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepare(sql, text -> vendor.prepareStatement(text, generatedKeys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return prepare(sql, text -> vendor.prepareStatement(text, keyColumns));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return prepare(sql, text -> vendor.prepareStatement(text, keyColumns));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return prepareCall(sql, vendor::prepareCall);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql, text -> vendor.prepareCall(text, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareCall(sql, text -> vendor.prepareCall(text, type, concurrency, holdability));
  }

  private CallableStatement prepareCall(String sql, Preparer<CallableStatement> preparer)
      throws SQLException {
    return new DormerCallableStatement(preparation(sql, preparer), this);
  }

  private PreparedStatement prepare(String sql, Preparer<PreparedStatement> preparer)
      throws SQLException {
    return new DormerPreparedStatement<>(preparation(sql, preparer), this);
  }

  private <S extends Statement> Preparation<S> preparation(String sql, Preparer<S> preparer)
      throws SQLException {
    Route route = runner.routeForLater(sql);
    S statement = preparer.prepare(PlaceholderQuery.forVendor(sql, route, runner.vendor()));
    Optional<String> noOpWrite = PlaceholderQuery.noOpWrite(route, runner.vendor());
    return new Preparation<>(
        sql,
        route,
        statement,
        noOpWrite.isPresent() ? preparer.prepare(noOpWrite.get()) : statement,
        runner.settingsOf(route, statement));
  }

  private interface Preparer<S> {
    S prepare(String sql) throws SQLException;
  }
}
