package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.proxy.gateway.SqliteGateway.errorOf;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatewayConfinementTest extends GatewayFixture {
  @Test
  void noStatementReachesAnotherFile() throws SQLException {
    Path other = directory.resolve("other.db");
    Connection preparing = gateway.connect(SERVER_PREPARES);
    for (String template :
        List.of(
            "ATTACH '%s' AS other",
            "/* first */ attach database '%s' AS other",
            "/*!40101 ATTACH '%s' AS other */",
            "VACUUM INTO '%s'",
            "backup to '%s'",
            "restore from '%s'",
            "SELECT load_extension('%s')",
            "SELECT \"LOAD_EXTENSION\" /**/ ('%s')",
            "SELECT fts3_tokenizer('%s', x'00')",
            "PRAGMA temp_store_directory = '%s'",
            "PRAGMA main.'temp_store_directory' = '%s'",
            "EXPLAIN PRAGMA temp_store_directory = '%s'",
            "PRAGMA writable_schema = '%s'",
            "SELECT $a('), '%s' -- '",
            "SELECT :a('), '%s' -- '")) {
      String sql = template.formatted(other);
      assertThat(errorOf(client, sql)).as(sql).isIn(1235, 1064);
      assertThatThrownBy(() -> preparing.prepareStatement(sql).execute())
          .as(sql)
          .hasMessageMatching("The gateway does not allow.*|A quote.*");
    }
    assertThat(other).doesNotExist();
  }

  @Test
  void severalStatementsAreRefusedWhole() throws SQLException {
    Connection eager = gateway.connect("allowMultiQueries=true");
    execute(eager, "CREATE TABLE t (x);", "CREATE TABLE log (x)");
    String trigger =
        "CREATE TRIGGER copy AFTER INSERT ON t BEGIN INSERT INTO log VALUES (';'); END";
    assertThat(errorOf(eager, "INSERT INTO t VALUES (1); DROP TABLE t")).isEqualTo(1064);
    assertThat(errorOf(eager, trigger + "; DROP TABLE t")).isEqualTo(1064);
    assertThat(errorOf(eager, "DELETE FROM t \0 WHERE 0")).isEqualTo(1235);
    execute(eager, trigger + ";", "INSERT INTO t VALUES (2)");
    assertThat(rows(eager, "SELECT * FROM t, log")).containsExactly("2|;");
  }
}
