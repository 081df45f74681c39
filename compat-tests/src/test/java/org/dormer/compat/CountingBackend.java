package org.dormer.compat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.driver.Options;
import org.dormer.driver.mysql.MysqlVendor;
import org.dormer.driver.sqlite.SqliteVendor;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.WindowQuery;

/** A real backend that counts what is read from it, apart from probes. */
public final class CountingBackend extends ForwardingBackend {
  public record Pulled(long rows, long bytes) {}

  private final Backend backend;
  private long rows;
  private long bytes;
  private int descriptions;

  private CountingBackend(Backend backend) {
    this.backend = backend;
  }

  /** Runs a query. A SQLite file is read with current SQLite, the one in this class loader. */
  public static Pulled pulledBy(Scratch database, String sql) throws SQLException {
    CountingBackend counter = run(database, sql).get(0);
    return new Pulled(counter.rows, counter.bytes);
  }

  /** How many queries the backend describes for each statement, when one connection runs them. */
  public static List<Integer> descriptionsFor(Scratch database, String... statements)
      throws SQLException {
    return run(database, statements).stream().map(counter -> counter.descriptions).toList();
  }

  private static List<CountingBackend> run(Scratch database, String... statements)
      throws SQLException {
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

      Session session = new Session(product, Options.parse(url, always, always).settings());
      List<CountingBackend> counters = new ArrayList<>();
      for (String sql : statements) {
        CountingBackend counter = new CountingBackend(vendor.backend(execution));
        ((WindowQuery) session.route(sql, counter)).execute(counter, 0, execution::check).close();
        counters.add(counter);
      }
      return counters;
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    Rows source = backend.read(query, types, likelyRows);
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
  public List<Column> describe(Sql query) {
    descriptions++;
    return backend.describe(query);
  }

  @Override
  protected Backend next() {
    return backend;
  }
}
