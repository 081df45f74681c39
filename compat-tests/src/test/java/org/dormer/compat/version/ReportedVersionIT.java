package org.dormer.compat.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mysql.cj.jdbc.JdbcConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.clients.Login;
import org.dormer.compat.clients.Program;
import org.dormer.compat.clients.ProxyProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class ReportedVersionIT {
  private static final String VERSION = "'8.0.11-dormer'";

  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "CREATE TABLE parent (id INT PRIMARY KEY, note VARCHAR(20))",
              "CREATE TABLE child (id INT PRIMARY KEY, parent INT, FOREIGN KEY (parent) REFERENCES parent (id))",
              "CREATE PROCEDURE twice(INOUT x INT) SET x = 2 * x",
              "INSERT INTO parent VALUES (1, 'é😀'), (2, 'b')");

  private static ProxyProcess proxy;

  @BeforeAll
  static void start() throws Exception {
    Server.MYSQL_5_7.require();
    proxy =
        new ProxyProcess(
            "--backend", "mysql://127.0.0.1:" + Server.MYSQL_5_7.port(), "--report-mysql8");
  }

  @AfterAll
  static void stop() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  private static Connection relayed(String scheme, String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:%s://127.0.0.1:%d/%s?user=root&sslMode=DISABLED&%s"
            .formatted(scheme, proxy.port(), database.vendor().getCatalog(), options));
  }

  /** JUnit closes each after its test. */
  static Stream<Named<Connection>> connections() throws SQLException {
    return Stream.of(
        Named.of("driver", database.connect(Account.OWNER, "dormer.reportMysql8=true")),
        Named.of("relay, Connector/J", relayed("mysql", "useServerPrepStmts=true")),
        Named.of("relay, MariaDB's", relayed("mariadb", "useServerPrepStmts=true")));
  }

  @Test
  void theVersionIsTrueByDefault() throws SQLException {
    assertThat(database.owner().getMetaData().getDatabaseProductVersion()).startsWith("5.7.");
    assertThat(lines(database.owner(), "SELECT VERSION() /*!80000 + 1 */"))
        .isEqualTo(lines(database.vendor(), "SELECT VERSION()"));
  }

  @ParameterizedTest
  @MethodSource("connections")
  void theVersionIsTheSameEverywhere(Connection connection) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    assertThat(metaData.getDatabaseProductVersion()).isEqualTo("8.0.11-dormer");
    assertThat(metaData.getDatabaseMajorVersion()).isEqualTo(8);
    assertThat(metaData.getDatabaseMinorVersion()).isZero();

    String sql = "SELECT version(), @@GLOBAL.version 'v', LEFT(@@version, 1) /*!80000 , 2 */";
    for (Answer answer : List.of(Answer.of(connection, sql), Answer.ofPrepared(connection, sql))) {
      assertThat(answer.labels()).containsExactly("version()", "v", "LEFT(@@version, 1)", "2");
      assertThat(answer.lines()).containsExactly("(" + VERSION + ", " + VERSION + ", '8', 2)");
    }
    assertThat(lines(connection, "SELECT VERSION(), RANK() OVER (), 'é😀\\'' FROM parent LIMIT 1"))
        .containsExactly("(" + VERSION + ", 1, 'é😀'')");
    assertThat(
            Answer.ofPrepared(
                    connection, "SHOW GLOBAL VARIABLES WHERE Variable_name = ?", "version")
                .lines())
        .containsExactly("('version', " + VERSION + ")");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SHOW VARIABLES LIKE '%VERSION%';", "SHOW GLOBAL VARIABLES"})
  void anAccountWithoutRightsSeesTheOtherVariablesAsTheyAre(String sql) throws SQLException {
    Answer truth = Answer.of(database.vendor(), sql);
    Answer shown = Answer.of(database.connect(Account.READER, "dormer.reportMysql8=true"), sql);
    assertThat(shown.labels()).isEqualTo(truth.labels());
    assertThat(shown.lines())
        .filteredOn(line -> !line.startsWith("('cte_max_recursion_depth',"))
        .isEqualTo(
            truth.lines().stream()
                .map(line -> line.startsWith("('version',") ? "('version', " + VERSION + ")" : line)
                .toList());
  }

  @ParameterizedTest
  @MethodSource("connections")
  void metadataAndSessionStateWork(Connection connection) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    String catalog = connection.getCatalog();
    assertThat(metaData.getSQLKeywords()).contains("ZEROFILL");
    assertThat(column(metaData.getTables(catalog, null, "parent", null), 3))
        .containsExactly("parent");
    assertThat(column(metaData.getColumns(catalog, null, "parent", "%"), 4))
        .containsExactly("id", "note");
    assertThat(column(metaData.getIndexInfo(catalog, null, "child", true, true), 9))
        .containsExactly("id");
    assertThat(column(metaData.getImportedKeys(catalog, null, "child"), 3))
        .containsExactly("parent");
    assertThat(column(metaData.getProcedureColumns(catalog, null, "twice", "%"), 4))
        .containsExactly("x");
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    assertThat(connection.isReadOnly()).isFalse();
    assertThat(
            lines(
                connection,
                "SELECT k.word, keywords.reserved FROM information_schema.keywords k"
                    + " JOIN `information_schema`.`keywords` USING (word)"
                    + " WHERE k.word IN ('OVER', 'ACTION') ORDER BY 1"))
        .containsExactly("('ACTION', 0)", "('OVER', 1)");
  }

  @Test
  void textSurvivesALoginWithTheNewDefaultCollation() throws SQLException {
    String sql = "SELECT @@collation_connection, note FROM parent WHERE note = 'é😀'";
    for (String options : List.of("", "connectionCollation=utf8mb4_0900_ai_ci")) {
      try (Connection connection = relayed("mysql", options)) {
        assertThat(lines(connection, sql)).containsExactly("('utf8mb4_general_ci', 'é😀')");
        connection.unwrap(JdbcConnection.class).changeUser("reader", "");
        assertThat(lines(connection, sql)).containsExactly("('utf8mb4_general_ci', 'é😀')");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("connections")
  void locksAreTakenOrRefused(Connection connection) throws SQLException {
    Connection other = database.connectWithoutDormer(Account.OWNER);
    execute(other, "SET innodb_lock_wait_timeout = 1");
    connection.setAutoCommit(false);
    assertThat(
            Answer.ofPrepared(connection, "SELECT id FROM parent p WHERE id = ? FOR SHARE OF p", 1)
                .lines())
        .containsExactly("(1)");
    assertThat(lines(other, "SELECT id FROM parent WHERE id = 1 LOCK IN SHARE MODE")).hasSize(1);
    assertThatThrownBy(() -> lines(other, "SELECT id FROM parent WHERE id = 1 FOR UPDATE"))
        .hasMessageContaining("Lock wait timeout");

    assertRefused(() -> lines(connection, "SELECT id FROM parent FOR UPDATE NOWAIT"));
    assertRefused(
        () -> Answer.ofPrepared(connection, "SELECT id FROM parent FOR UPDATE SKIP LOCKED"));
    assertRefused(() -> lines(connection, "SELECT 1 FROM parent, child FOR UPDATE OF child"));
    assertRefused(() -> execute(connection, "CREATE TABLE c (a TEXT COLLATE utf8mb4_0900_ai_ci)"));
    connection.rollback();
  }

  @ParameterizedTest
  @MethodSource("connections")
  void aRenamedColumnKeepsItsDefinition(Connection connection) throws SQLException {
    database.execute(
        "DROP TABLE IF EXISTS kinds",
        """
        CREATE TABLE kinds (id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
          `a``é` VARCHAR(9) CHARACTER SET latin1 COLLATE latin1_bin NOT NULL DEFAULT 'it''s,' COMMENT 'why,',
          stamp TIMESTAMP(3) NULL DEFAULT NULL ON UPDATE CURRENT_TIMESTAMP(3),
          mood VARCHAR(2) DEFAULT '😀', ratio FLOAT DEFAULT 1.2345678)""");
    String before = lines(database.vendor(), "SHOW CREATE TABLE kinds").get(0);
    execute(connection, "ALTER TABLE kinds RENAME COLUMN ID TO number");
    execute(connection, "ALTER TABLE `kinds` RENAME COLUMN `a``é` TO `b`;");
    execute(connection, "ALTER TABLE kinds RENAME COLUMN stamp TO changed");

    assertRefused(() -> execute(connection, "ALTER TABLE kinds RENAME COLUMN mood TO m"));
    assertRefused(() -> execute(connection, "ALTER TABLE kinds RENAME COLUMN ratio TO r"));
    assertRefused(() -> execute(connection, "ALTER TABLE kinds ADD c INT, RENAME COLUMN b TO d"));
    assertThatThrownBy(() -> execute(connection, "ALTER TABLE kinds RENAME COLUMN absent TO a"))
        .hasMessageContaining("Unknown column 'absent' in 'kinds'");
    execute(connection, "SET sql_mode = NO_FIELD_OPTIONS");
    assertRefused(() -> execute(connection, "ALTER TABLE kinds RENAME COLUMN number TO n"));

    assertThat(lines(database.vendor(), "SHOW CREATE TABLE kinds"))
        .containsExactly(
            before
                .replace("`id`", "`number`")
                .replace("`a``é`", "`b`")
                .replace("`stamp`", "`changed`"));
  }

  @Test
  void aScriptIsTranslatedOneStatementAtATime() throws SQLException {
    try (Connection connection = relayed("mysql", "allowMultiQueries=true")) {
      execute(
          connection,
          """
          CREATE TABLE steps (a INT); ALTER TABLE steps MODIFY a BIGINT; ALTER TABLE steps RENAME COLUMN a TO b;
          SET sql_mode = NO_BACKSLASH_ESCAPES; SET @a = CONCAT('\\', VERSION(), '@@version')""");
      assertThat(lines(connection, "SELECT @a")).containsExactly("('\\8.0.11-dormer@@version')");
      assertThat(lines(connection, "SHOW COLUMNS FROM steps").get(0)).startsWith("('b', 'bigint");
    }
  }

  @ParameterizedTest
  @MethodSource("connections")
  void translatingLeavesTheSessionAlone(Connection connection) throws SQLException {
    execute(connection, "LOCK TABLES parent READ");
    execute(connection, "SELECT SQL_CALC_FOUND_ROWS id FROM parent LIMIT 1");
    assertThat(lines(connection, "SELECT FOUND_ROWS(), VERSION(), 'é😀'"))
        .containsExactly("(2, " + VERSION + ", 'é😀')");
    assertThat(lines(connection, "SHOW VARIABLES LIKE 'version'")).hasSize(1);
    execute(connection, "UNLOCK TABLES");
  }

  @Test
  void djangoMigratesWritesAndRanks() throws Exception {
    assertThat(Program.FRAMEWORKS.run(login().script("with_django.py"), "").successfulOutput())
        .isEqualTo(
            """
            version (8, 0, 11)
            columns id region amount
            north 10 3 10 None
            north 35 1 45 10
            north 20 2 65 35
            süd😀 5 2 5 None
            süd😀 40 1 45 5
            best 35 40
            above 2
            locked 5
            refused 1235
            refused 1235
            regex 3
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysqldb", "pymysql"})
  void sqlAlchemyReflectsWritesAndRanks(String client) throws Exception {
    assertThat(
            Program.FRAMEWORKS
                .run(login().script("with_sqlalchemy.py", client), "")
                .successfulOutput())
        .isEqualTo(
            """
            version (8, 0, 11) REPEATABLE READ
            refers to team
            best süd😀 30 60
            best north 7 7
            locked 4
            refused 1235
            left 2
            """);
  }

  private static Login login() throws SQLException {
    return new Login(proxy.port(), "root", "", database.vendor().getCatalog());
  }

  private static void assertRefused(ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining("really MySQL 5")
        .isInstanceOfSatisfying(
            SQLException.class, error -> assertThat(error.getErrorCode()).isEqualTo(1235));
  }

  private static List<String> lines(Connection connection, String sql) throws SQLException {
    return Answer.of(connection, sql).lines();
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<String> column(ResultSet result, int index) throws SQLException {
    try (result) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(index));
      }
      return values;
    }
  }
}
