package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.proxy.gateway.SqliteGateway.errorOf;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.proxy.server.QueryReport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayReportTest extends GatewayFixture {
  @ParameterizedTest
  @ValueSource(strings = {"", SERVER_PREPARES})
  void eachStatementIsCountedOnceUnderItsRoute(String protocol)
      throws SQLException, InterruptedException {
    Connection connection = gateway.connect(protocol);
    long id = Long.parseLong(rows(connection, "SELECT CONNECTION_ID()").get(0));
    execute(connection, "CREATE TABLE t (x INT)", "INSERT INTO t VALUES (1), (2), (3)");

    connection.prepareStatement("SELECT DISTINCT BIT_XOR(x) OVER () FROM t").execute();
    assertReport(id, 0, 3, 1);
    connection
        .prepareStatement("INSERT INTO t SELECT BIT_OR(x) OVER () FROM t WHERE x < 3")
        .execute();
    assertReport(id, 0, 2, 2);
    assertReport(id, errorOf(connection, "SELECT BIT_XOR(absent) OVER () FROM t"), 0, 0);
    errorOf(connection, "SELECT absent FROM t");

    assertThat(gateway.reports).isEmpty();
    assertThat(gateway.passed).hasValue(3);
  }

  private void assertReport(long id, int error, long pulled, long rows)
      throws InterruptedException {
    QueryReport report = gateway.reports.take();
    assertThat(report.connectionId()).isEqualTo(id);
    assertThat(report.errorCode()).isEqualTo(error);
    assertThat(report.stats().rowsPulled()).isEqualTo(pulled);
    assertThat(report.rows()).isEqualTo(rows);
  }
}
