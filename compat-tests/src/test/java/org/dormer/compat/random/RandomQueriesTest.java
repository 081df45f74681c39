package org.dormer.compat.random;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;

class RandomQueriesTest {
  @Test
  void oldSqliteAnswersLikeCurrentSqlite() throws SQLException, IOException {
    compare(new Campaign("sqlite", new SqliteGrammar(), 100), Comparison.sqlite());
  }

  @Test
  void mysql57AnswersLikeMysql84() throws SQLException, IOException {
    compare(new Campaign("mysql", new MySqlGrammar(), 30), Comparison.mysql());
  }

  private static void compare(Campaign campaign, Comparison engines)
      throws SQLException, IOException {
    try (engines) {
      Map<String, Connection> subjects = new LinkedHashMap<>();
      subjects.put("default memory", engines.old().reader());
      subjects.put("dormer.memory=1k", engines.old().connect(Account.READER, "dormer.memory=1k"));
      campaign.run(engines, subjects);
    }
  }
}
