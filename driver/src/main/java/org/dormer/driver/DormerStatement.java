package org.dormer.driver;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.forwarding.ForwardingStatement;
import org.dormer.driver.result.ResultOwner;
import org.dormer.driver.result.WindowResultSet;
import org.dormer.driver.stats.ExecutionStats;
import org.dormer.driver.stats.Meter;
import org.dormer.driver.stats.StatsSource;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.ParameterBinding;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.jspecify.annotations.Nullable;

/** A statement that runs window queries and writes itself and leaves all others to the vendor's. */
class DormerStatement<S extends Statement> extends ForwardingStatement<S>
    implements ResultOwner, StatsSource {
  final WindowRunner runner;
  private final DormerConnection connection;

  /** Not read back from the vendor: old sqlite-jdbc answers with its busy timeout. */
  private int timeoutSeconds;

  private volatile @Nullable Execution running;
  private volatile @Nullable Meter meter;

  /** Whether the latest execution was Dormer's, of which the vendor's statement knows nothing. */
  private volatile boolean intercepted;

  /** Not read back from the vendor: H2 1.4 always says yes. */
  private boolean closesOnCompletion;

  private boolean vendorMayHaveResults;
  private final List<Routed> batch = new ArrayList<>(0);
  private long updateCount = -1;

  /** The generated keys, if the latest execution was a window write. */
  private @Nullable List<KeyRange> keys;

  private volatile @Nullable WindowResultSet windowResult;
  private final List<WindowResultSet> keptResults = new ArrayList<>(0);
  private @Nullable SQLWarning warnings;
  private @Nullable PassThroughResultSet lastWrapped;

  private record Routed(String sql, Route route) {}

  DormerStatement(S vendor, DormerConnection connection) {
    super(vendor);
    this.connection = connection;
    this.runner = connection.runner();
  }

  /** The timeout and a cancel also stop what the database is asked on the way. */
  private Route route(String sql) throws SQLException {
    try {
      return runner.route(sql, Timing.NOW, () -> start(null, List.of()));
    } finally {
      running = null;
    }
  }

  /** Runs a window query, and makes its result the current one. */
  final ResultSet run(WindowQuery query, List<@Nullable ParameterBinding> parameters)
      throws SQLException {
    checkOpen();
    if (vendorMayHaveResults) {
      vendorMayHaveResults = false;
      runner.vendor().discardResults(vendor);
    }
    Execution execution = begin(parameters);
    try (execution) {
      WindowResultSet result = runner.run(query, execution, vendor, this);
      windowResult = result;
      // Another thread may have closed the statement while it had no result to free.
      Optional<SQLException> stopped = execution.stopReason();
      if (stopped.isPresent()) {
        closeCurrentResult();
        throw stopped.get();
      }
      warnings = execution.warnings();
      return result;
    } finally {
      running = null;
    }
  }

  /**
   * Runs a window write. The caller has first made the same call on the vendor's driver with a
   * no-op write, so it is the vendor that refuses a call which does not suit a write or this
   * connection.
   */
  final WriteOutcome run(
      WindowWrite write, List<@Nullable ParameterBinding> parameters, boolean plainUpdate)
      throws SQLException {
    Execution execution = begin(parameters);
    if (plainUpdate) {
      execution.markPlainUpdate();
    }
    try (execution) {
      WriteOutcome outcome = runner.run(write, execution);
      updateCount = outcome.count();
      keys = outcome.keys();
      warnings = outcome.warnings();
      return outcome;
    } finally {
      running = null;
    }
  }

  private Execution begin(List<@Nullable ParameterBinding> parameters) throws SQLException {
    takeOver();
    warnings = null;
    Execution execution = start(vendor, parameters);
    meter = execution.meter();
    return execution;
  }

  private Execution start(@Nullable Statement caller, List<@Nullable ParameterBinding> parameters) {
    Execution execution = new Execution(caller, parameters);
    running = execution;
    execution.limitTo(timeoutSeconds);
    return execution;
  }

  private void takeOver() throws SQLException {
    closeWindowResults();
    intercepted = true;
    updateCount = -1;
    keys = null;
  }

  /** The vendor's statement that executes a no-op write before each window write. */
  Statement dryRunStatement() {
    return vendor;
  }

  private void checkUnprepared(Route route) throws SQLException {
    if (PlaceholderQuery.parameterCount(route) > 0) {
      // Either the database fails, or it takes them for NULL.
      vendor.execute(runner.vendor().placeholder(PlaceholderQuery.parameterCount(route)));
    }
  }

  private ResultSet runUnprepared(WindowQuery query) throws SQLException {
    checkUnprepared(query);
    return run(query, List.of());
  }

  /** Must come before every execution by the vendor's statement. */
  final void handOver(String sql, Route route) throws SQLException {
    if (intercepted) {
      closeWindowResults();
      intercepted = false;
      meter = null;
    }
    runner.beforePassThrough(sql, route);
  }

  /** Has the vendor's statement execute a text, or what stands for it. Empty if nothing does. */
  private <T> Optional<T> handOver(String sql, Route route, Call<T> call) throws SQLException {
    handOver(sql, route);
    vendorMayHaveResults = true;
    if (!(route instanceof WindowWrite)) {
      return Optional.of(call.on(PlaceholderQuery.forVendor(sql, route, runner.vendor())));
    }
    checkOpen();
    checkUnprepared(route);
    Optional<String> idle = PlaceholderQuery.noOpWrite(route, runner.vendor());
    return idle.isPresent() ? Optional.of(call.on(idle.get())) : Optional.empty();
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
      connection.createStatement().close(); // The vendor's error for a closed connection.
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
    WindowResultSet current = windowResult;
    if (current != null) {
      current.release();
      windowResult = null;
    }
  }

  @Override
  public Optional<ExecutionStats> stats() {
    return Optional.ofNullable(meter).map(Meter::stats);
  }

  @Override
  public void resultClosed() throws SQLException {
    boolean allClosed =
        (windowResult == null || windowResult.isClosed())
            && keptResults.stream().allMatch(WindowResultSet::isClosed);
    if (allClosed && closesOnCompletion && !vendor.isClosed()) {
      close();
    }
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    vendor.closeOnCompletion();
    closesOnCompletion = true;
  }

  /** One of the vendor's ways to execute a text. */
  private interface Call<T> {
    T on(String sql) throws SQLException;
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    Route route = route(sql);
    if (route instanceof WindowQuery query) {
      return runUnprepared(query);
    }
    ResultSet result =
        handOver(sql, route, vendor::executeQuery).orElseThrow(PlaceholderQuery::notAQuery);
    complete(route);
    return wrap(result);
  }

  private void complete(Route route) throws SQLException {
    if (route instanceof WindowWrite write) {
      run(write, List.of(), false);
    }
  }

  private boolean execute(String sql, Call<Boolean> call) throws SQLException {
    Route route = route(sql);
    if (route instanceof WindowQuery query) {
      runUnprepared(query);
      return true;
    }
    boolean hasResult = handOver(sql, route, call).orElse(false);
    complete(route);
    return hasResult;
  }

  private long update(String sql, Call<Number> call) throws SQLException {
    Route route = route(sql);
    long count = handOver(sql, route, call).orElse(0).longValue();
    return route instanceof WindowWrite write ? run(write, List.of(), true).count() : count;
  }

  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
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
    return narrow(update(sql, vendor::executeUpdate));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return narrow(update(sql, text -> vendor.executeUpdate(text, generatedKeys)));
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return narrow(update(sql, text -> vendor.executeUpdate(text, keyColumns)));
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return narrow(update(sql, text -> vendor.executeUpdate(text, keyColumns)));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(sql, vendor::executeLargeUpdate);
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return update(sql, text -> vendor.executeLargeUpdate(text, generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return update(sql, text -> vendor.executeLargeUpdate(text, keyColumns));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return update(sql, text -> vendor.executeLargeUpdate(text, keyColumns));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    Route route = runner.routeForLater(sql);
    vendor.addBatch(PlaceholderQuery.forVendor(sql, route, runner.vendor()));
    batch.add(new Routed(sql, route));
  }

  @Override
  public void clearBatch() throws SQLException {
    vendor.clearBatch();
    batch.clear();
  }

  /** Takes the entries of a batch that Dormer must run, or else readies the vendor to run it. */
  Optional<List<WriteBatch.Entry>> takeBatch() throws SQLException {
    List<Routed> entries = List.copyOf(batch);
    batch.clear();
    if (entries.stream().noneMatch(entry -> entry.route() instanceof WindowWrite)) {
      handOver(entries.isEmpty() ? "" : entries.get(0).sql(), new Route.PassThrough(false));
      for (Routed entry : entries) {
        runner.beforePassThrough(entry.sql(), entry.route());
      }
      return Optional.empty();
    }
    vendor.clearBatch();
    vendor.executeBatch(); // A read-only connection may refuse a batch as a whole.
    return Optional.of(
        entries.stream().<WriteBatch.Entry>map(entry -> () -> runEntry(entry)).toList());
  }

  private WriteOutcome runEntry(Routed entry) throws SQLException {
    Call<Integer> alone =
        text -> {
          vendor.addBatch(text);
          return vendor.executeBatch()[0];
        };
    int count = handOver(entry.sql(), entry.route(), alone).orElse(0);
    return entry.route() instanceof WindowWrite write
        ? run(write, List.of(), false)
        : new WriteOutcome(count, List.of(runner.vendor().writes().keysOf(vendor)), null);
  }

  private long[] runBatch(List<WriteBatch.Entry> entries) throws SQLException {
    List<KeyRange> generated = new ArrayList<>();
    try {
      return WriteBatch.run(entries, runner.vendor().writes(), vendor, generated);
    } finally {
      takeOver();
      keys = generated;
    }
  }

  @Override
  public int[] executeBatch() throws SQLException {
    Optional<List<WriteBatch.Entry>> entries = takeBatch();
    return entries.isEmpty()
        ? vendor.executeBatch()
        : Arrays.stream(runBatch(entries.get())).mapToInt(DormerStatement::narrow).toArray();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    Optional<List<WriteBatch.Entry>> entries = takeBatch();
    return entries.isEmpty() ? vendor.executeLargeBatch() : runBatch(entries.get());
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    if (intercepted) {
      checkOpen();
      return windowResult;
    }
    ResultSet result = vendor.getResultSet();
    return result == null ? null : wrap(result);
  }

  @Override
  public @Nullable ResultSet getGeneratedKeys() throws SQLException {
    ResultSet result =
        intercepted && keys != null
            ? runner.vendor().writes().generatedKeys(dryRunStatement(), keys)
            : vendor.getGeneratedKeys();
    return result == null ? null : new PassThroughResultSet(result, this);
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return intercepted ? narrow(updateCount) : vendor.getUpdateCount();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    return intercepted ? updateCount : vendor.getLargeUpdateCount();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return intercepted ? getMoreResults(CLOSE_CURRENT_RESULT) : vendor.getMoreResults();
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (!intercepted) {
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
    updateCount = -1;
    if (keys == null) {
      resultClosed();
    }
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return intercepted ? warnings : vendor.getWarnings();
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
    // After an execution of Dormer's the vendor's cancel could only hit some other statement.
    if (!cancelExecution() && !intercepted) {
      vendor.cancel();
    }
  }

  private boolean cancelExecution() {
    Execution execution = running;
    if (execution != null) {
      execution.cancel(runner.vendor().cancelled());
    }
    return execution != null;
  }

  @Override
  public void close() throws SQLException {
    cancelExecution();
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
