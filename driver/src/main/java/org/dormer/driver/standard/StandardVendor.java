package org.dormer.driver.standard;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.ParameterBinding;
import org.dormer.driver.vendor.Vendor;
import org.dormer.driver.vendor.WriteRules;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.standard.Engine;
import org.dormer.rewriter.dialect.standard.StandardDialect;
import org.dormer.rewriter.dialect.standard.StandardTypes;

/** The adapter for a driver of which Dormer knows nothing but JDBC. */
public final class StandardVendor implements Vendor {
  private final Connection connection;
  private final Engine engine;
  private final JdbcTypes jdbcTypes;
  private final TransactionStack transactions;
  private final JdbcValues values;
  private final H2Isolation h2;

  /** What the vendor says of a computed column, by its CAST. */
  private final Map<String, VendorColumn> computed = new HashMap<>();

  public StandardVendor(Connection connection, Product product) {
    this.connection = connection;
    engine = Engine.of(product);
    jdbcTypes = new JdbcTypes(connection, engine);
    values = new JdbcValues(engine);
    transactions = new TransactionStack(connection, engine);
    h2 = new H2Isolation(connection);
  }

  /** The database behind a connection. */
  public static Product product(DatabaseMetaData metaData) throws SQLException {
    Product.NameCase nameCase =
        metaData.storesUpperCaseIdentifiers()
            ? Product.NameCase.UPPER
            : metaData.storesLowerCaseIdentifiers()
                ? Product.NameCase.LOWER
                : Product.NameCase.MIXED;
    return new Product(
        metaData.getDatabaseProductName(),
        metaData.getDatabaseProductVersion(),
        metaData.getIdentifierQuoteString(),
        nameCase);
  }

  @Override
  public Backend backend(Execution execution) {
    return new StandardBackend(this, execution);
  }

  @Override
  public Presenter presenter(List<Column> columns, Statement caller) throws SQLException {
    StandardTypes types = new StandardTypes(engine);
    List<VendorColumn> described = new ArrayList<>();
    for (Column column : columns) {
      described.add(
          column.origin() instanceof VendorColumn origin
              ? origin
              : computed(types.cast("NULL", column.type()).text()));
    }
    return new StandardPresenter(
        connection, types, new StandardMetaData(columns, described), caller.getResultSetType());
  }

  private VendorColumn computed(String cast) throws SQLException {
    VendorColumn described = computed.get(cast);
    if (described == null) {
      try (PreparedStatement statement = connection.prepareStatement(select(cast))) {
        described = VendorColumn.of(statement.getMetaData(), 1);
      }
      computed.put(cast, described);
    }
    return described;
  }

  static String select(String results) {
    return "SELECT " + results + " FROM " + StandardDialect.ONE_ROW;
  }

  @Override
  public String placeholder(int parameters) {
    return select("dormer_0")
        + " WHERE 1 = 0"
        + " AND CAST(? AS VARCHAR(1)) = 'x'".repeat(parameters);
  }

  /** A parameter has a type, which only the query that uses it can check the value against. */
  @Override
  public void dryRun(ParameterBinding binding, PreparedStatement placeholder, int index)
      throws SQLException {
    placeholder.setString(index, "");
  }

  @Override
  public void discardResults(Statement statement) throws SQLException {
    statement.execute(placeholder(0));
  }

  @Override
  public WriteRules writes() {
    return new StandardWrites();
  }

  @Override
  public SQLException cancelled() {
    return new SQLException("The query was cancelled.", "57014");
  }

  Connection connection() {
    return connection;
  }

  Engine engine() {
    return engine;
  }

  JdbcTypes jdbcTypes() {
    return jdbcTypes;
  }

  TransactionStack transactions() {
    return transactions;
  }

  H2Isolation h2() {
    return h2;
  }

  JdbcValues values() {
    return values;
  }
}
