package org.dormer.compat.overlap;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.driver.Options;
import org.dormer.driver.sqlite.SqliteVendor;
import org.dormer.driver.standard.StandardVendor;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.session.QueryResult;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;

/** Dormer on an embedded database, with a gate before each of its statements. */
final class GatedSession implements Overlap.Runner {
  final Gate gate = new Gate();
  private final Vendor vendor;
  private final Session session;

  /** Takes a connection of the vendor's. */
  GatedSession(Connection connection) throws SQLException {
    Product product = StandardVendor.product(connection.getMetaData());
    vendor =
        product.name().equals("SQLite")
            ? new SqliteVendor(connection)
            : new StandardVendor(connection, product);
    Properties always = new Properties();
    always.setProperty("dormer.mode", "always");
    session = new Session(product, Options.parse("", always, always).settings());
  }

  @Override
  public List<String> run(Scenario scenario) throws SQLException {
    try (Execution execution = new Execution(null, List.of())) {
      Backend backend = gated(vendor.backend(execution));
      Route route = session.route(scenario.statement(), backend);
      if (route instanceof WindowWrite write) {
        write.execute(backend, execution::check);
        return List.of();
      }
      try (QueryResult result = ((WindowQuery) route).execute(backend, 0, execution::check)) {
        return lines(result.rows().scan());
      }
    }
  }

  private Backend gated(Backend backend) {
    return new ForwardingBackend() {
      @Override
      protected Backend next() {
        return backend;
      }

      @Override
      protected Sql sent(Sql text) {
        gate.pass();
        return text;
      }
    };
  }

  private static List<String> lines(Rows rows) {
    List<String> lines = new ArrayList<>();
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size(); row++) {
        lines.add(
            batch.identity(row).stream().map(String::valueOf).collect(joining(", ", "(", ")")));
      }
    }
    return lines;
  }
}
