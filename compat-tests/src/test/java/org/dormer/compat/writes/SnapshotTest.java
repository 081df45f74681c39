package org.dormer.compat.writes;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
@DriverAndRelay
class SnapshotTest {
  private static final String[] TABLES = {
    "CREATE TABLE account (id INT PRIMARY KEY, balance INT)",
    "INSERT INTO account VALUES (1, 100), (2, 0)"
  };

  /** Each account is read by a backend query of its own. */
  private static final String TOTAL =
      "SELECT SUM(b) FROM (SELECT MAX(balance) OVER () b FROM account WHERE id = 1"
          + " UNION ALL SELECT MIN(balance) OVER () FROM account WHERE id = 2) both_accounts";

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLES);
  @RegisterExtension static final Scratch sqlite = Scratch.on(Sqlite.OLD).with(TABLES);

  @Test
  void mysqlReadsOneSnapshotAndKeepsTheSessionAsItWas() throws Exception {
    Connection reader = mysql.connect(Account.READER);
    reader.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    reader.setReadOnly(true);
    assertTotalHoldsUnderTransfers(mysql, reader);
    assertThat(Answer.of(reader, "SELECT @@autocommit, @@tx_isolation").lines())
        .containsExactly("(1, 'READ-COMMITTED')");

    Diary.run(
        reader, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION READ ONLY");
    Answer before = Answer.of(reader, "SELECT * FROM account");
    assertTotalHoldsUnderTransfers(mysql, reader);
    assertThat(Answer.of(reader, "SELECT * FROM account")).isEqualTo(before);
  }

  @Test
  void sqliteReadsOneSnapshot() throws Exception {
    sqlite.execute("PRAGMA journal_mode = WAL");
    assertTotalHoldsUnderTransfers(sqlite, sqlite.reader());
    Diary.run(sqlite.reader(), "BEGIN", TOTAL, "COMMIT");
  }

  private static void assertTotalHoldsUnderTransfers(Scratch database, Connection reader)
      throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Boolean> transfers = new FutureTask<>(() -> transfer(database, done));
    new Thread(transfers).start();
    try {
      for (int round = 0; round < 10; round++) {
        assertThat(Answer.of(reader, TOTAL).lines()).containsExactly("(100)");
      }
    } finally {
      done.set(true);
      transfers.get();
    }
  }

  private static boolean transfer(Scratch database, AtomicBoolean done) throws SQLException {
    do {
      database.execute("UPDATE account SET balance = balance + 2 * id - 3");
    } while (!done.get());
    return true;
  }
}
