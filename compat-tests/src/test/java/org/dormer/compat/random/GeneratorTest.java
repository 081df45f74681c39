package org.dormer.compat.random;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated queries are valid, and a modern engine agrees with itself on rows stored backwards. */
class GeneratorTest {
  @ParameterizedTest
  @CsvSource({"SELECTS, 12", "NESTED, 8", "WRITES, 2"})
  void sqliteQueriesHaveOneAnswer(Workload workload, int seeds) throws SQLException, IOException {
    compare(
        new Campaign("sqlite-generator", new SqliteGrammar(), workload, Seeds.of(seeds, seeds)),
        new Comparison(Scratch.on(Sqlite.CURRENT), Scratch.on(Sqlite.CURRENT)));
  }

  @ParameterizedTest
  @CsvSource({"SELECTS, 2", "NESTED, 2", "WRITES, 1"})
  void mysqlQueriesHaveOneAnswer(Workload workload, int seeds) throws SQLException, IOException {
    compare(
        new Campaign("mysql-generator", new MySqlGrammar(), workload, Seeds.of(seeds, seeds)),
        new Comparison(Scratch.on(Server.MYSQL_8_4), Scratch.on(Server.MYSQL_8_4)));
  }

  private static void compare(Campaign campaign, Comparison engines)
      throws SQLException, IOException {
    try (engines) {
      campaign.run(
          engines,
          List.of(
              new Subject(
                  "without Dormer",
                  engines.old().connectWithoutDormer(Account.OWNER),
                  engines.modern().connectWithoutDormer(Account.OWNER))));
    }
  }
}
