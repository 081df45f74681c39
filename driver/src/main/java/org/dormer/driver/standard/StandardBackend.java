package org.dormer.driver.standard;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.TransactionState;
import org.dormer.rewriter.dialect.standard.Engine;
import org.dormer.rewriter.dialect.standard.TransactionControl;

/** Runs backend queries through plain JDBC. */
record StandardBackend(StandardVendor vendor, Execution execution) implements Backend {
  /** The statement is compiled, and not run. One that returns no rows has no columns. */
  @Override
  public List<Column> describe(Sql query) {
    return withoutSideEffects(
        () -> {
          try (PreparedStatement statement = prepare(query)) {
            boolean trustsScales =
                vendor.engine().reportsComputedScales()
                    && !(vendor.engine().isH2()
                        && H2Parameters.bringFraction(query, statement, execution));
            bind(query, 0, statement);
            ResultSetMetaData metaData = statement.getMetaData();
            if (metaData != null && vendor.engine() == Engine.ACCESS) {
              metaData = AccessNames.restore(metaData, statement);
            }
            List<Column> columns = new ArrayList<>();
            for (int column = 1;
                metaData != null && column <= metaData.getColumnCount();
                column++) {
              VendorColumn origin = VendorColumn.of(metaData, column);
              columns.add(
                  new Column(
                      metaData.getColumnLabel(column),
                      vendor.jdbcTypes().of(origin, trustsScales),
                      origin));
            }
            return columns;
          }
        });
  }

  private <T> T withoutSideEffects(TransactionStack.Work<T> work) {
    execution.check();
    try {
      return vendor.transactions().withoutSideEffects(work);
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    try {
      PreparedStatement statement = prepare(query);
      try {
        begin(query, statement);
        Rows rows = new StandardRows(execution, statement, types, vendor.values());
        vendor.h2().afterQuery(query.text());
        return rows;
      } catch (SQLException | RuntimeException e) {
        try (statement) {
          execution.end();
          throw e;
        }
      }
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public <T> T inOneSnapshot(Supplier<T> work) {
    try {
      return vendor.engine() == Engine.H2_1 ? vendor.h2().during(work) : work.get();
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public TransactionState transaction() {
    try {
      return vendor.transactions().state();
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public void execute(Sql statement) {
    try {
      Optional<TransactionControl> control = TransactionControl.of(statement);
      if (control.isPresent()) {
        vendor.transactions().apply(control.get());
      } else if (statement.arguments().isEmpty()) {
        try (Statement plain = vendor.connection().createStatement()) {
          plain.execute(statement.text());
        }
      } else {
        executeBatch(statement, ((Sql.Values) statement.arguments().get(0)).vector().size());
      }
    } catch (SQLException e) {
      throw new BackendException(e);
    }
  }

  private void executeBatch(Sql statement, int rows) throws SQLException {
    try (PreparedStatement prepared = prepare(statement)) {
      for (int row = 0; row < rows; row++) {
        bind(statement, row, prepared);
        prepared.addBatch();
      }
      prepared.executeBatch();
    }
  }

  @Override
  public long write(Sql statement) {
    // Some other drivers would send back every column of every row.
    boolean keys = vendor.engine() != Engine.OTHER;
    try (PreparedStatement prepared =
        keys
            ? vendor
                .connection()
                .prepareStatement(statement.text(), Statement.RETURN_GENERATED_KEYS)
            : prepare(statement)) {
      vendor.h2().beforeWrite(statement.text());
      begin(statement, prepared);
      try {
        long count = prepared.executeUpdate();
        execution.warn(prepared.getWarnings());
        if (vendor.engine() == Engine.ACCESS) {
          execution.forgetKeys(); // UCanAccess names only the last.
        }
        if (keys) {
          StandardWrites.noteKeys(prepared, execution);
        }
        return count;
      } finally {
        execution.end();
      }
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  private PreparedStatement prepare(Sql sql) throws SQLException {
    return vendor.connection().prepareStatement(sql.text());
  }

  /** Embedded Derby cannot be cancelled, but it does keep to a timeout. */
  private void begin(Sql sql, PreparedStatement statement) throws SQLException {
    bind(sql, 0, statement);
    if (execution.timeoutSeconds() > 0 && vendor.engine() == Engine.DERBY) {
      statement.setQueryTimeout(execution.timeoutSeconds());
    }
    execution.begin(statement::cancel);
  }

  private void bind(Sql sql, int row, PreparedStatement target) throws SQLException {
    int index = 0;
    for (Sql.Argument argument : sql.arguments()) {
      index++;
      if (argument instanceof Sql.Value value) {
        vendor.values().bind(value.vector(), value.row(), value.type(), target, index);
      } else if (argument instanceof Sql.Values each) {
        vendor.values().bind(each.vector(), row, each.type(), target, index);
      } else {
        execution
            .parameter((Sql.Parameter) argument)
            .orElse((statement, at) -> statement.setObject(at, null))
            .bind(target, index);
      }
    }
  }
}
