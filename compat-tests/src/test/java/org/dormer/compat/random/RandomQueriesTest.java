package org.dormer.compat.random;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomQueriesTest {
  @ParameterizedTest
  @CsvSource({"SELECTS, 60", "NESTED, 30", "WRITES, 8"})
  void oldSqliteAnswersLikeCurrentSqlite(Workload workload, int seeds)
      throws SQLException, IOException {
    compare(new Campaign("sqlite", new SqliteGrammar(), workload, seeds), Comparison.sqlite());
  }

  @ParameterizedTest
  @CsvSource({"SELECTS, 16", "NESTED, 6", "WRITES, 2"})
  void mysql57AnswersLikeMysql84(Workload workload, int seeds) throws SQLException, IOException {
    compare(new Campaign("mysql", new MySqlGrammar(), workload, seeds), Comparison.mysql());
  }

  private static void compare(Campaign campaign, Comparison engines)
      throws SQLException, IOException {
    try (engines) {
      Account account = campaign.workload().account;
      Map<String, Connection> subjects = new LinkedHashMap<>();
      subjects.put("default memory", engines.old().connect(account));
      subjects.put("the same plan again", subjects.get("default memory"));
      subjects.put("dormer.memory=1k", engines.old().connect(account, "dormer.memory=1k"));
      campaign.run(engines, subjects);
    }
  }
}
