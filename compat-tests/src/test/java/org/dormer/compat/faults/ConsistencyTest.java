package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults that come from the data, and from other sessions. */
@Timeout(600)
class ConsistencyTest {
  private static final String[] TABLES = Workload.tables(2500);

  @RegisterExtension static final Scratch sqlite = Scratch.on(Sqlite.CURRENT).with(TABLES);
  @RegisterExtension static final Scratch server = Scratch.on(Server.MARIADB).with(TABLES);

  /** One pull that spills, and a join whose sides each read half of the balances. */
  private static final List<String> TOTALS =
      List.of(
          "SELECT DISTINCT total FROM (SELECT SUM(x) OVER () total, RANK() OVER (ORDER BY s) n FROM t) r WHERE n > 0",
          "SELECT DISTINCT a.total + b.total FROM (SELECT id, SUM(x) OVER () total FROM t WHERE id < 1250) a JOIN (SELECT id, SUM(x) OVER () total FROM t WHERE id >= 1250) b ON b.id = a.id + 1250");

  @Test
  void aTransferAtAnyMomentLeavesTheTotal() throws Exception {
    List<String> total = Answer.of(server.vendor(), "SELECT SUM(x) FROM t").lines();
    try (Rig rig = new Rig(server)) {
      rig.connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      for (String sql : TOTALS) {
        rig.forwarder.traffic.disarm();
        Answer.of(rig.connection, sql);
        for (int step : Sample.of(sql, rig.forwarder.traffic.disarm(), 25)) {
          rig.forwarder.traffic.arm(
              step,
              () -> server.execute("UPDATE t SET x = x + IF(id = 0, 7, -7) WHERE id IN (0, 2499)"));
          assertThat(Answer.of(rig.connection, sql).lines()).as("step %d", step).isEqualTo(total);
        }
      }
      rig.assertNothingLeft("after the transfers");
    }
  }

  @Test
  void aWriteThatFailsAtItsLastRowChangesNothing() throws Exception {
    for (Scratch database : List.of(sqlite, server)) {
      try (Rig rig = new Rig(database)) {
        assertThatThrownBy(
                () ->
                    rig.execute(
                        "INSERT INTO log SELECT 2502 - id, RANK() OVER (ORDER BY s) FROM t ORDER BY id"))
            .isInstanceOf(SQLException.class)
            .hasMessageMatching("(?s).*(UNIQUE|Duplicate).*");
        assertThat(Answer.of(rig.connection, "SELECT * FROM log ORDER BY id").lines())
            .isEqualTo(Workload.UNTOUCHED_LOG);
        rig.assertNothingLeft("after the failed write");
      }
    }
  }
}
