package org.dormer.driver;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.result.WindowResultSet;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.ParameterBinding;
import org.dormer.rewriter.dialect.mysql.ParseSettings;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. If Dormer runs it, the vendor's statement holds its {@link
 * PlaceholderQuery}.
 */
class DormerPreparedStatement<S extends PreparedStatement> extends BindingStatement<S> {
  /**
   * The vendor's statements for one text.
   *
   * @param dryRunStatement takes the calls that execute: a no-op write if the text is a window
   *     write and there is one, and otherwise {@code vendor} itself
   * @param settings those under which Dormer is to read the text; null for those of each execution
   */
  record Preparation<S>(
      String sql, Route route, S vendor, S dryRunStatement, @Nullable ParseSettings settings) {}

  private final String sql;
  private final Route route;
  private final S dryRunStatement;
  private final @Nullable ParseSettings settings;

  /** The parameters of a statement that Dormer runs; null for those that are not set. */
  private final List<@Nullable ParameterBinding> parameters;

  private final List<WriteBatch.Entry> batch = new ArrayList<>(0);

  DormerPreparedStatement(Preparation<S> prepared, DormerConnection connection) {
    super(
        prepared.vendor(),
        connection,
        prepared.route() instanceof Route.PassThrough
            ? ParameterCapture.NONE
            : ParameterCapture.EVERYTHING);
    sql = prepared.sql();
    route = prepared.route();
    dryRunStatement = prepared.dryRunStatement();
    settings = prepared.settings();
    parameters = Arrays.asList(new ParameterBinding[PlaceholderQuery.parameterCount(route)]);
  }

  @Override
  Statement dryRunStatement() {
    return dryRunStatement;
  }

  @Override
  void bind(int index, ParameterBinding binding) throws SQLException {
    if (route instanceof Route.PassThrough) {
      binding.bind(vendor, index);
    } else {
      runner.vendor().dryRun(binding, vendor, index);
      parameters.set(index - 1, binding);
    }
  }

  @Override
  public void clearParameters() throws SQLException {
    vendor.clearParameters();
    Collections.fill(parameters, null);
  }

  private List<@Nullable ParameterBinding> checkedParameters() throws SQLException {
    if (parameters.contains(null)) {
      vendor.executeQuery(); // Either the vendor throws, or it takes a missing value for NULL.
    }
    return parameters;
  }

  private ResultSet query(WindowQuery query) throws SQLException {
    List<@Nullable ParameterBinding> values = checkedParameters();
    return asPrepared(() -> run(query, values));
  }

  private WriteOutcome write(WindowWrite write, List<@Nullable ParameterBinding> values)
      throws SQLException {
    return asPrepared(() -> run(write, values, false));
  }

  private <T> T asPrepared(PreparedSettings.Work<T> work) throws SQLException {
    return settings == null ? work.run() : runner.under(settings, sql, work);
  }

  /** Readies the vendor's statement, and tells whether it is to be executed. */
  private boolean needsDryRun() throws SQLException {
    handOver(sql, route);
    if (PlaceholderQuery.lacksDryRun(route, runner.vendor())) {
      checkOpen();
      return false;
    }
    return true;
  }

  /** Completes a call that the vendor has accepted, and gives the update count. */
  private long complete(long vendorCount) throws SQLException {
    return route instanceof WindowWrite write
        ? write(write, checkedParameters()).count()
        : vendorCount;
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    if (route instanceof WindowQuery query) {
      return query(query);
    }
    if (!needsDryRun()) {
      throw PlaceholderQuery.notAQuery();
    }
    ResultSet result = dryRunStatement.executeQuery();
    complete(0);
    return wrap(result);
  }

  @Override
  public boolean execute() throws SQLException {
    if (route instanceof WindowQuery query) {
      query(query);
      return true;
    }
    boolean hasResult = needsDryRun() && dryRunStatement.execute();
    complete(0);
    return hasResult;
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(complete(needsDryRun() ? dryRunStatement.executeUpdate() : 0));
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return complete(needsDryRun() ? dryRunStatement.executeLargeUpdate() : 0);
  }

  @Override
  public void addBatch() throws SQLException {
    if (route instanceof WindowWrite write) {
      checkOpen();
      List<@Nullable ParameterBinding> values = new ArrayList<>(checkedParameters());
      batch.add(() -> write(write, values));
    } else {
      vendor.addBatch();
    }
  }

  /** Connector/J lets texts join the batch of a prepared statement. */
  @Override
  public void addBatch(String sql) throws SQLException {
    Route added = runner.routeForLater(sql);
    if (route instanceof WindowWrite || added instanceof WindowWrite) {
      throw DriverErrors.refusal(
          "A batch with a window write cannot mix parameters and SQL texts. Use a Statement.");
    }
    vendor.addBatch(PlaceholderQuery.forVendor(sql, added, runner.vendor()));
  }

  @Override
  public void clearBatch() throws SQLException {
    super.clearBatch();
    batch.clear();
  }

  @Override
  Optional<List<WriteBatch.Entry>> takeBatch() throws SQLException {
    boolean needsDryRun = needsDryRun();
    if (!(route instanceof WindowWrite)) {
      return Optional.empty();
    }
    List<WriteBatch.Entry> entries = List.copyOf(batch);
    batch.clear();
    if (needsDryRun) {
      dryRunStatement.executeUpdate();
    }
    return Optional.of(entries);
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    if (!(route instanceof WindowQuery query)) {
      return PlaceholderQuery.lacksDryRun(route, runner.vendor())
          ? null
          : dryRunStatement.getMetaData();
    }
    checkOpen();
    WindowResultSet current = windowResult();
    return current != null && !current.isClosed()
        ? current.getMetaData()
        : asPrepared(() -> runner.describe(query, new Execution(vendor, parameters), vendor));
  }

  @Override
  public void close() throws SQLException {
    super.close();
    if (route instanceof WindowWrite) {
      dryRunStatement.close();
    }
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return vendor.getParameterMetaData();
  }

  /** Programs log this, because some drivers show the SQL with its parameters. */
  @Override
  public String toString() {
    return route instanceof Route.PassThrough ? vendor.toString() : super.toString();
  }
}
