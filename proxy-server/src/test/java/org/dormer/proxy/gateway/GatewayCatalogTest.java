package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.proxy.gateway.SqliteGateway.errorOf;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayCatalogTest extends GatewayFixture {
  @BeforeEach
  void createTables() throws SQLException {
    execute(
        client,
        "CREATE TABLE shop (land CHAR(2), code INT, PRIMARY KEY (code, land))",
        """
        CREATE TABLE sale_line (
          id INTEGER PRIMARY KEY, land CHAR(2), code INT, note VARCHAR(9) NOT NULL DEFAULT 'it''s',
          price DECIMAL(8, 2) DEFAULT 0, FOREIGN KEY (code, land) REFERENCES shop ON DELETE CASCADE)""",
        "CREATE UNIQUE INDEX by_note ON sale_line (note)",
        "CREATE UNIQUE INDEX dear ON sale_line (code, price) WHERE price > 9",
        "CREATE INDEX folded ON sale_line (lower(note))",
        "CREATE VIEW salesline AS SELECT id FROM sale_line");
  }

  @ParameterizedTest
  @CsvSource({"mysql, ''", "mysql, " + SERVER_PREPARES, "mariadb, sslMode=disable"})
  void driversDescribeTheSchema(String driver, String options) throws SQLException {
    String url = "jdbc:%s://127.0.0.1:%d/main?%s".formatted(driver, gateway.port(), options);
    try (Connection connection = DriverManager.getConnection(url, "ann", "ann's secret")) {
      DatabaseMetaData schema = connection.getMetaData();
      assertThat(pick(schema.getCatalogs(), "TABLE_CAT")).containsExactly("main");
      assertThat(pick(schema.getTables("main", null, "%", new String[] {"TABLE"}), "TABLE_NAME"))
          .containsExactly("sale_line", "shop");
      assertThat(pick(schema.getTables("main", null, "sale\\_%", null), "TABLE_NAME"))
          .containsExactly("sale_line");
      assertThat(
              pick(
                  schema.getColumns("main", null, "sale\\_line", "%"),
                  "COLUMN_NAME TYPE_NAME COLUMN_SIZE NULLABLE COLUMN_DEF IS_AUTOINCREMENT"))
          .containsExactly(
              "id BIGINT 19 0 null YES",
              "land VARCHAR 2 1 null NO",
              "code BIGINT 19 1 null NO",
              "note VARCHAR 9 0 it's NO",
              "price DECIMAL 8 1 0 NO");
      assertThat(pick(schema.getPrimaryKeys("main", null, "shop"), "COLUMN_NAME KEY_SEQ"))
          .containsExactly("code 1", "land 2");
      assertThat(pick(schema.getIndexInfo("main", null, "sale_line", true, true), "INDEX_NAME"))
          .containsExactlyInAnyOrder("PRIMARY", "by_note");
      assertThat(
              pick(
                  schema.getImportedKeys("main", null, "sale_line"),
                  "FKCOLUMN_NAME PKTABLE_NAME PKCOLUMN_NAME DELETE_RULE"))
          .containsExactly("code shop code 0", "land shop land 0");
      assertThat(pick(schema.getExportedKeys("main", null, "shop"), "FKTABLE_NAME KEY_SEQ"))
          .containsExactly("sale_line 1", "sale_line 2");
      assertThat(schema.getProcedures("main", null, "%").next()).isFalse();
    }
  }

  @Test
  void showCreateTableHasMySqlsLayout() throws SQLException {
    assertThat(rows(client, "SHOW CREATE TABLE main.SALE_LINE"))
        .containsExactly(
            """
            sale_line|CREATE TABLE "sale_line" (
              "id" bigint NOT NULL AUTO_INCREMENT,
              "land" varchar(2),
              "code" bigint,
              "note" varchar(9) NOT NULL DEFAULT 'it''s',
              "price" decimal(8,2) DEFAULT '0',
              PRIMARY KEY ("id"),
              UNIQUE KEY "by_note" ("note"),
              KEY "dear" ("code","price"),
              CONSTRAINT "sale_line_ibfk_1" FOREIGN KEY ("code", "land") \
            REFERENCES "shop" ("code", "land") ON DELETE CASCADE
            ) DEFAULT CHARSET=utf8mb4""");
    assertThat(rows(client, "SHOW KEYS FROM shop WHERE Seq_in_index = 2"))
        .singleElement()
        .asString()
        .startsWith("shop|0|PRIMARY|2|land|");
  }

  @Test
  void aQueryMeansWhatItDoesInMySql() throws SQLException {
    assertThat(
            rows(
                client,
                """
                SELECT CONCAT(t.table_name, ':', COUNT(*)), CONCAT('a', NULL), LOCATE('LINE', t.table_name)
                FROM `information_schema`.`tables` t JOIN INFORMATION_SCHEMA.COLUMNS c USING (table_name)
                WHERE t.table_schema = DATABASE() AND c.is_nullable = 'yes'
                GROUP BY t.table_name HAVING COUNT(*) > 1 ORDER BY 1"""))
        .containsExactly("sale_line:3|null|6", "shop:2|null|0");
  }

  @Test
  void aBrokenViewHidesNoOtherTable() throws SQLException {
    execute(client, "DROP TABLE sale_line");
    assertThat(rows(client, "SELECT DISTINCT table_name FROM information_schema.columns"))
        .containsExactly("shop");
  }

  @Test
  void whatTheCatalogLacksIsAnError() {
    assertThat(errorOf(client, "SELECT * FROM information_schema.triggers")).isEqualTo(1146);
    assertThat(errorOf(client, "SELECT absent FROM information_schema.tables")).isEqualTo(1054);
    assertThat(
            errorOf(
                client, "WITH w AS (SELECT 1) DELETE FROM information_schema.tables RETURNING 1"))
        .isEqualTo(1792);
  }

  private static List<String> pick(ResultSet result, String labels) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (String label : labels.split(" ", -1)) {
        row.add(result.getString(label));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
