package org.dormer.driver;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.forwarding.ForwardingStatement;
import org.dormer.driver.result.Owner;
import org.dormer.driver.result.WindowResultSet;
import org.dormer.driver.vendor.Binding;
import org.dormer.driver.vendor.Execution;
import org.dormer.rewriter.Route;
import org.dormer.rewriter.WindowQuery;
import org.jspecify.annotations.Nullable;

/** A statement that computes window queries itself and leaves all others to the vendor's. */
class DormerStatement<S extends Statement> extends ForwardingStatement<S> implements Owner {
  final WindowRunner runner;
  private final DormerConnection connection;

  /** Not read back from the vendor: old sqlite-jdbc answers with its busy timeout. */
  private int timeoutSeconds;

  private volatile @Nullable Execution running;

  /**
   * Whether the latest execution was a window query, of which the vendor's statement knows nothing.
   */
  private volatile boolean afterWindowQuery;

  private boolean vendorMayHaveResults;
  private boolean batchReadsFoundRows;
  private @Nullable WindowResultSet windowResult;
  private final List<WindowResultSet> keptResults = new ArrayList<>(0);
  private @Nullable SQLWarning warnings;
  private @Nullable PassThroughResultSet lastWrapped;

  DormerStatement(S vendor, DormerConnection connection) {
    super(vendor);
    this.connection = connection;
    this.runner = connection.runner();
  }

  /** Runs a window query, and makes its result the current one. */
  final ResultSet run(WindowQuery query, List<@Nullable Binding> parameters) throws SQLException {
    checkOpen();
    closeWindowResults();
    if (vendorMayHaveResults) {
      vendorMayHaveResults = false;
      runner.vendor().discardResults(vendor);
    }
    afterWindowQuery = true;
    warnings = null;
    Execution execution = new Execution(vendor, parameters);
    running = execution;
    try (execution) {
      execution.limitTo(timeoutSeconds);
      WindowResultSet result = runner.run(query, execution, vendor, this);
      windowResult = result;
      warnings = execution.warnings();
      return result;
    } finally {
      running = null;
    }
  }

  private ResultSet runUnprepared(WindowQuery query) throws SQLException {
    if (query.parameterCount() > 0) {
      vendor.execute(StandIn.of(query)); // Either the database objects, or it takes them for NULL.
    }
    return run(query, List.of());
  }

  /** Must come before every execution by the vendor's statement. */
  final void handOver(Route route) throws SQLException {
    if (afterWindowQuery) {
      closeWindowResults();
      afterWindowQuery = false;
    }
    runner.beforePassThrough(route);
  }

  private String handOver(String sql, Route route) throws SQLException {
    handOver(route);
    vendorMayHaveResults = true;
    return StandIn.forVendor(sql, route);
  }

  private String handOver(String sql) throws SQLException {
    return handOver(sql, runner.route(sql));
  }

  /** The same vendor's result always gets the same wrapper. */
  final ResultSet wrap(ResultSet result) {
    PassThroughResultSet wrapped = lastWrapped;
    if (wrapped == null || wrapped.vendor() != result) {
      wrapped = new PassThroughResultSet(result, this);
      lastWrapped = wrapped;
    }
    return wrapped;
  }

  final @Nullable WindowResultSet windowResult() {
    return windowResult;
  }

  final void checkOpen() throws SQLException {
    if (vendor.isClosed() || connection.isClosed()) {
      vendor
          .getConnection()
          .createStatement()
          .close(); // The vendor's error for a closed connection.
      throw new SQLException("The statement is closed.", "S1009");
    }
  }

  private void closeWindowResults() throws SQLException {
    closeCurrentResult();
    for (WindowResultSet kept : keptResults) {
      kept.release();
    }
    keptResults.clear();
  }

  private void closeCurrentResult() throws SQLException {
    if (windowResult != null) {
      windowResult.release();
      windowResult = null;
    }
  }

  @Override
  public void resultClosed() throws SQLException {
    boolean allClosed =
        (windowResult == null || windowResult.isClosed())
            && keptResults.stream().allMatch(WindowResultSet::isClosed);
    if (allClosed && !vendor.isClosed() && vendor.isCloseOnCompletion()) {
      close();
    }
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    Route route = runner.route(sql);
    return route instanceof WindowQuery query
        ? runUnprepared(query)
        : wrap(vendor.executeQuery(handOver(sql, route)));
  }

  private boolean execute(String sql, Executer executer) throws SQLException {
    Route route = runner.route(sql);
    if (route instanceof WindowQuery query) {
      runUnprepared(query);
      return true;
    }
    return executer.execute(handOver(sql, route));
  }

  private interface Executer {
    boolean execute(String sql) throws SQLException;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return execute(sql, vendor::execute);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return execute(sql, text -> vendor.execute(text, generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    return execute(sql, text -> vendor.execute(text, keyColumns));
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    return execute(sql, text -> vendor.execute(text, keyColumns));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return vendor.executeUpdate(handOver(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return vendor.executeUpdate(handOver(sql), generatedKeys);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return vendor.executeUpdate(handOver(sql), keyColumns);
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return vendor.executeUpdate(handOver(sql), keyColumns);
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return vendor.executeLargeUpdate(handOver(sql));
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return vendor.executeLargeUpdate(handOver(sql), generatedKeys);
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return vendor.executeLargeUpdate(handOver(sql), keyColumns);
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return vendor.executeLargeUpdate(handOver(sql), keyColumns);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    Route route = runner.route(sql);
    vendor.addBatch(StandIn.forVendor(sql, route));
    if (route instanceof Route.PassThrough passThrough && passThrough.readsFoundRows()) {
      batchReadsFoundRows = true;
    }
  }

  /** The route of the batch that is about to run. */
  Route takeBatchRoute() {
    Route route = new Route.PassThrough(batchReadsFoundRows);
    batchReadsFoundRows = false;
    return route;
  }

  @Override
  public int[] executeBatch() throws SQLException {
    handOver(takeBatchRoute());
    return vendor.executeBatch();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    handOver(takeBatchRoute());
    return vendor.executeLargeBatch();
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    if (afterWindowQuery) {
      checkOpen();
      return windowResult;
    }
    ResultSet result = vendor.getResultSet();
    return result == null ? null : wrap(result);
  }

  @Override
  public @Nullable ResultSet getGeneratedKeys() throws SQLException {
    ResultSet keys = vendor.getGeneratedKeys();
    return keys == null ? null : new PassThroughResultSet(keys, this);
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return afterWindowQuery ? -1 : vendor.getUpdateCount();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    return afterWindowQuery ? -1 : vendor.getLargeUpdateCount();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return afterWindowQuery ? getMoreResults(CLOSE_CURRENT_RESULT) : vendor.getMoreResults();
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (!afterWindowQuery) {
      return vendor.getMoreResults(current);
    }
    checkOpen();
    switch (current) {
      case CLOSE_CURRENT_RESULT -> closeCurrentResult();
      case CLOSE_ALL_RESULTS -> closeWindowResults();
      case KEEP_CURRENT_RESULT -> {
        if (windowResult != null) {
          keptResults.add(windowResult);
          windowResult = null;
        }
      }
      default -> throw new SQLException("getMoreResults does not accept " + current + ".", "S1009");
    }
    resultClosed();
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return afterWindowQuery ? warnings : vendor.getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    vendor.clearWarnings();
    warnings = null;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    vendor.setQueryTimeout(seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public void cancel() throws SQLException {
    // After a window query the vendor's cancel could only hit some other statement.
    if (!cancelWindowQuery() && !afterWindowQuery) {
      vendor.cancel();
    }
  }

  private boolean cancelWindowQuery() {
    Execution execution = running;
    if (execution != null) {
      execution.cancel(runner.vendor().cancelled());
    }
    return execution != null;
  }

  @Override
  public void close() throws SQLException {
    cancelWindowQuery();
    try {
      closeWindowResults();
    } finally {
      vendor.close();
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    vendor.getConnection(); // Some drivers refuse this on a closed statement.
    return connection;
  }
}
