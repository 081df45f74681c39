package org.dormer.compat.pushdown;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.driver.Options;
import org.dormer.driver.mysql.MysqlVendor;
import org.dormer.driver.sqlite.SqliteVendor;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.Session;
import org.dormer.rewriter.WindowQuery;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;

/** A real backend that counts what is read from it, apart from probes. */
final class CountingBackend implements Backend {
  record Pulled(long rows, long bytes) {}

  private final Backend backend;
  private long rows;
  private long bytes;

  private CountingBackend(Backend backend) {
    this.backend = backend;
  }

  /** Runs a query. A SQLite file is read with current SQLite, the one in this class loader. */
  static Pulled pulledBy(Scratch database, String sql) throws SQLException {
    Properties always = new Properties();
    always.setProperty("dormer.mode", "always");
    String url = database.url(Account.READER).replace("jdbc:dormer:", "jdbc:");
    try (Connection connection = DriverManager.getConnection(url);
        Execution execution = new Execution(null, List.of())) {
      DatabaseMetaData metaData = connection.getMetaData();
      Product product =
          new Product(metaData.getDatabaseProductName(), metaData.getDatabaseProductVersion());
      Vendor vendor =
          product.name().equals("SQLite")
              ? new SqliteVendor(connection)
              : MysqlVendor.connectorJ(connection);
      CountingBackend counter = new CountingBackend(vendor.backend(execution));
      Session session = new Session(product, Options.parse(url, always, always).settings());
      ((WindowQuery) session.route(sql, counter)).execute(counter, 0, execution::check).close();
      return new Pulled(counter.rows, counter.bytes);
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types) {
    Rows source = backend.read(query, types);
    return new Rows() {
      @Override
      public Batch next() {
        Batch batch = source.next();
        if (batch != null) {
          rows += batch.size();
          bytes += batch.byteSize();
        }
        return batch;
      }

      @Override
      public void close() {
        source.close();
      }
    };
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return backend.probe(query, types);
  }

  @Override
  public List<Column> describe(Sql query) {
    return backend.describe(query);
  }

  @Override
  public void execute(Sql statement) {
    backend.execute(statement);
  }

  @Override
  public long write(Sql statement) {
    return backend.write(statement);
  }
}
