package org.dormer.driver;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.dormer.driver.result.WindowResultSet;
import org.dormer.driver.vendor.Binding;
import org.dormer.driver.vendor.Execution;
import org.dormer.rewriter.Route;
import org.dormer.rewriter.WindowQuery;
import org.jspecify.annotations.Nullable;

/** A prepared statement. For a window query, the vendor's statement holds its {@link StandIn}. */
class DormerPreparedStatement<S extends PreparedStatement> extends BindingStatement<S> {
  private final Route route;

  /** The parameters of a window query; null for those that are not set. */
  private final List<@Nullable Binding> parameters;

  DormerPreparedStatement(S vendor, DormerConnection connection, Route route) {
    super(vendor, connection, route instanceof WindowQuery ? Captures.EVERYTHING : Captures.NONE);
    this.route = route;
    this.parameters =
        route instanceof WindowQuery query
            ? Arrays.asList(new Binding[query.parameterCount()])
            : List.of();
  }

  @Override
  void bind(int index, Binding binding) throws SQLException {
    binding.bind(vendor, index);
    if (route instanceof WindowQuery) {
      parameters.set(index - 1, binding);
    }
  }

  @Override
  public void clearParameters() throws SQLException {
    vendor.clearParameters();
    Collections.fill(parameters, null);
  }

  private ResultSet run(WindowQuery query) throws SQLException {
    if (parameters.contains(null)) {
      vendor.executeQuery(); // Either the vendor objects, or it takes a missing value for NULL.
    }
    return run(query, parameters);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    if (route instanceof WindowQuery query) {
      return run(query);
    }
    handOver(route);
    return wrap(vendor.executeQuery());
  }

  @Override
  public boolean execute() throws SQLException {
    if (route instanceof WindowQuery query) {
      run(query);
      return true;
    }
    handOver(route);
    return vendor.execute();
  }

  @Override
  public int executeUpdate() throws SQLException {
    handOver(route);
    return vendor.executeUpdate();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    handOver(route);
    return vendor.executeLargeUpdate();
  }

  @Override
  public void addBatch() throws SQLException {
    vendor.addBatch();
  }

  @Override
  Route takeBatchRoute() {
    return route;
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    if (!(route instanceof WindowQuery query)) {
      return vendor.getMetaData();
    }
    checkOpen();
    WindowResultSet current = windowResult();
    return current != null && !current.isClosed()
        ? current.getMetaData()
        : runner.describe(query, new Execution(vendor, parameters), vendor);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return vendor.getParameterMetaData();
  }

  /** Programs log this, because some drivers show the SQL with its parameters. */
  @Override
  public String toString() {
    return route instanceof WindowQuery ? super.toString() : vendor.toString();
  }
}
