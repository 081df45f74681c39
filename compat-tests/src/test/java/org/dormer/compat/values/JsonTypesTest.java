package org.dormer.compat.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON goes back to MySQL with the type of each scalar, which its text does not show. */
@Timeout(120)
@DriverAndRelay
class JsonTypesTest {
  private static final String[] SCALARS = {
    "1",
    "1e0",
    "1.5e0",
    "1.5",
    "1.50",
    "CAST(5 AS DECIMAL)",
    "CAST(7 AS UNSIGNED)",
    "CAST(30000000000 AS SIGNED)",
    "-123456789012345678901234.5",
    "0.9868011474609375e0",
    "-1e-300",
    "DATE '2024-02-29'",
    "'2024-02-29'",
    "TIMESTAMP '2024-02-29 10:11:12.5'",
    "TIME '-10:11:12'",
    "CONCAT('<1> \"[,: $ \\\\', _utf8mb4 x'f09f98800a1f')",
    "CAST(4294967295 AS UNSIGNED)",
    "CAST(4294967296 AS UNSIGNED)",
    "CAST(4294967295 AS SIGNED)",
    "CAST(4294967296 AS SIGNED)",
    "-30000000000",
    "TRUE",
    "NULL"
  };

  /** The name needs quotes in a path. */
  private static final String PATH = "'$.\"a\\\\\" $b\"[1]'";

  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE t (id INT PRIMARY KEY, j JSON, d DATE, amount DECIMAL(5, 2))",
          IntStream.range(0, SCALARS.length)
              .mapToObj(
                  id ->
                      "(%d, JSON_OBJECT('a\" $b', JSON_ARRAY(JSON_OBJECT(), %s), 'n', %1$d), '2024-01-01', 2.5)"
                          .formatted(id, SCALARS[id]))
              .collect(joining(", ", "INSERT INTO t VALUES (99, NULL, NULL, NULL), ", "")),
          "CREATE TABLE copy (id INT, j JSON)");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, JSON_TYPE(JSON_EXTRACT(LAG(j) OVER (ORDER BY id), @)) FROM t",
        "SELECT id, JSON_TYPE(LAG(j->@, 1, j) OVER (ORDER BY id)) FROM t",
        "SELECT id, FIRST_VALUE(j) OVER (PARTITION BY id) = j FROM t",
        "SELECT id, JSON_TYPE(j->@) FROM (SELECT *, RANK() OVER (ORDER BY id) n FROM t) d WHERE n > 1",
        "SELECT id, JSON_TYPE(j->@) FROM (SELECT id, LAG(j) OVER (ORDER BY id) j FROM t UNION ALL SELECT -id, j FROM t) d",
        "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM (SELECT LAG(j) OVER (ORDER BY id) j FROM t) d WHERE d.j = t.j)",
        "SELECT JSON_TYPE(JSON_EXTRACT(JSON_ARRAYAGG(j->@) OVER (PARTITION BY id), '$[0]')) FROM t",
        "SELECT JSON_TYPE(JSON_EXTRACT(JSON_ARRAYAGG(d) OVER (PARTITION BY id), '$[0]')) FROM t",
        "SELECT JSON_TYPE(JSON_EXTRACT(JSON_OBJECTAGG('k', amount) OVER (), '$.k')) FROM t WHERE id = 1",
        "SELECT JSON_UNQUOTE(JSON_EXTRACT(JSON_ARRAYAGG(amount) OVER (), '$[0]')) FROM t WHERE id = 1",
        "SELECT JSON_TYPE(x->'$[0]'), JSON_TYPE(x->'$[1]') FROM (SELECT JSON_ARRAY(LAG(d) OVER (ORDER BY id), SUM(amount) OVER ()) x FROM t) d",
        "SELECT COUNT(DISTINCT x) FROM (SELECT LAG(j->@) OVER (ORDER BY id) x FROM t WHERE id BETWEEN 11 AND 13) d",
        "WITH RECURSIVE r AS (SELECT 1 n, JSON_ARRAY(d) p FROM t WHERE id = 1 UNION ALL SELECT n + 1, JSON_ARRAY_APPEND(p, '$', n * 1e0) FROM r WHERE n < 4) SELECT JSON_TYPE(p->'$[0]'), JSON_TYPE(p->'$[1]') FROM r"
      })
  void aFunctionSeesTheTypes(String query) throws SQLException {
    String sql = query.replace("@", PATH);
    assertThat(Answer.of(mysql.old().reader(), sql).lines())
        .containsExactlyInAnyOrderElementsOf(Answer.of(mysql.modern().vendor(), sql).lines());
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "latin1"})
  void aWriteStoresTheTypes(String results) throws SQLException {
    Scratch old = mysql.old();
    old.execute("DELETE FROM copy");
    try (Connection connection = old.connect(Account.OWNER)) {
      Scratch.execute(connection, "SET character_set_results = " + results);
      Scratch.execute(
          connection, "INSERT INTO copy SELECT MAX(id) OVER (PARTITION BY id), j FROM t");
    }
    String stored = "SELECT id, j, JSON_TYPE(j->" + PATH + ") FROM %s ORDER BY id";
    assertThat(Answer.of(old.vendor(), stored.formatted("copy")).lines())
        .isEqualTo(Answer.of(old.vendor(), stored.formatted("t")).lines());
  }

  /** The first has more than 10,000 paths in all. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "JSON_OBJECT(CONCAT('k', a.id, '-', b.id), JSON_ARRAY_APPEND(CAST(CONCAT('[', REPEAT('1,', 30), '1]') AS JSON), '$', a.j->@))",
        "JSON_OBJECT('', JSON_ARRAY(a.j->@), 'other', JSON_OBJECT('', b.d))",
        "JSON_ARRAY_APPEND(CAST(CONCAT('[', REPEAT('1,', a.id * b.id MOD 70), '1]') AS JSON), '$', a.j->@)"
      })
  void documentsOfManyShapesKeepTheirTypes(String document) throws SQLException {
    Scratch old = mysql.old();
    String documents = "SELECT " + document.replace("@", PATH) + " j FROM t a, t b WHERE b.id < 14";
    String last = "JSON_EXTRACT(JSON_EXTRACT(j, '$.*'), '$[0][31]')";
    String first = "JSON_EXTRACT(JSON_EXTRACT(j, '$.*'), '$[0][0]')";
    String end = "JSON_EXTRACT(j, CONCAT('$[', JSON_LENGTH(j) - 1, ']'))";
    String stored =
        "SELECT j, JSON_TYPE(%s), JSON_TYPE(%s), JSON_TYPE(%s) FROM copy"
            .formatted(last, first, end);
    old.execute("DELETE FROM copy", "INSERT INTO copy SELECT 1, j FROM (" + documents + ") d");
    List<String> expected = Answer.of(old.vendor(), stored).lines();
    try (Connection connection = old.connect(Account.OWNER)) {
      Scratch.execute(connection, "INSERT INTO copy SELECT RANK() OVER () + 1, j FROM copy");
    }
    old.execute("DELETE FROM copy WHERE id = 1");
    assertThat(Answer.of(old.vendor(), stored).lines())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  /** One row has a long array, which ends in a decimal. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, FIRST_VALUE(JSON_ARRAY_APPEND(#, '$', amount)) OVER (PARTITION BY id) x FROM t",
        "SELECT id, JSON_ARRAY_APPEND(MAX(CAST(# AS CHAR)) OVER (PARTITION BY id), '$', amount) x FROM t",
        "SELECT id, LAG(x) OVER (ORDER BY id) x FROM (SELECT id, JSON_ARRAY_APPEND(#, '$', amount) x FROM t) m",
        "SELECT id, LAG(JSON_ARRAY_APPEND(#, '$', AVG(amount))) OVER (ORDER BY id) x FROM t GROUP BY id"
      })
  void aComputedDocumentMayHaveThousandsOfNumbers(String documents) throws SQLException {
    String numbers = "CAST(CONCAT('[', REPEAT('1,', IF(id = 1, 2999, 0)), '1]') AS JSON)";
    mysql.assertSameRows(
        "SELECT id, JSON_TYPE(x->'$[1]'), JSON_TYPE(x->'$[3000]'), x->>'$[3000]' FROM (%s) d"
            .formatted(documents.replace("#", numbers)));
  }

  @Test
  void aDocumentIsNotComputedForEachOfItsNumbers() throws SQLException {
    String numbers = "CAST(CONCAT('[', REPEAT('1,', 999), LENGTH(counted()), ']') AS JSON)";
    mysql.old().execute("CREATE FUNCTION counted() RETURNS INT NO SQL RETURN @calls := @calls + 1");
    try (Connection connection = mysql.old().connect(Account.OWNER)) {
      Scratch.execute(connection, "SET @calls = 0");
      Answer.of(connection, "SELECT JSON_TYPE(LAG(" + numbers + ") OVER ()) FROM t WHERE id < 2");
      assertThat(Answer.of(connection, "SELECT @calls < 10").lines()).containsExactly("(1)");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CAST(CONCAT('[', REPEAT('1,', 10000), '1]') AS JSON)",
        "JSON_OBJECT('', CAST(CONCAT('[', REPEAT('1,', 500), '1]') AS JSON))"
      })
  void tooManyNumbersAreRefused(String document) {
    String sql = "SELECT JSON_TYPE(LAG(" + document + ") OVER ()) FROM t WHERE id < 2";
    assertThatThrownBy(() -> Answer.of(mysql.old().reader(), sql))
        .hasMessageContaining("numbers or dates at more than");
  }

  /** Each row has a name of its own, so a first reading of other rows would not find its path. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM (SELECT * FROM t WHERE id < 99 ORDER BY RAND() LIMIT 2) s",
        "FROM t WHERE id < 99 AND (id = 1 OR rand () < 0.1)",
        "FROM t WHERE id < 99 AND (id = 1 OR RAND() < 0.1) ORDER BY id LIMIT 2",
        "FROM t JOIN (SELECT id, RAND() r FROM t WHERE id < 99 ORDER BY r LIMIT 2) s USING (id)"
      })
  void randomRowsKeepTheirTypes(String clauses) throws SQLException {
    String sql =
        "SELECT JSON_TYPE(JSON_EXTRACT(JSON_EXTRACT(FIRST_VALUE(JSON_OBJECT(CONCAT('k', id), amount)) OVER (ORDER BY id), '$.*'), '$[0]')) ";
    for (int round = 0; round < 5; round++) {
      assertThat(Answer.of(mysql.old().reader(), sql + clauses).lines())
          .containsOnly("('DECIMAL')");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JSON_EXTRACT(j, '$.*[1]')",
        "JSON_REMOVE(j, '$.n')",
        "JSON_OBJECT('', JSON_OBJECT('ä/~', j->@, '0', '2024-02-29'))",
        "JSON_EXTRACT(JSON_ARRAY(UNHEX('ab'), 'base64:type253:qw==', UNHEX('ac')), CONCAT('$[', id % 3, ']'))"
      })
  void aKeyTellsAStringFromWhatLooksLikeIt(String json) throws SQLException {
    String rows =
        "(SELECT id, " + json.replace("@", PATH) + " k FROM t WHERE id BETWEEN 11 AND 14)";
    mysql.assertSameRows(
        "SELECT COUNT(*) FROM (SELECT DISTINCT k, COUNT(*) OVER () FROM " + rows + " a) b");
    // The two releases give the bytes of a function different type codes.
    mysql.assertSameRows(
        "SELECT id FROM (SELECT id, k, MIN(k) OVER () m FROM "
            + rows
            + " a) b WHERE REPLACE(k, 'type15', 'type253') = CONCAT(m)");
  }

  @Test
  void rowsThatNoSeedRepeatsAreRefused() throws SQLException {
    String select = "SELECT JSON_TYPE(FIRST_VALUE(j) OVER ())";
    Connection connection = mysql.old().reader();
    assertThatThrownBy(
            () ->
                Answer.of(connection, select + " FROM (SELECT j FROM t ORDER BY UUID() LIMIT 2) s"))
        .hasMessageContaining("draw other rows");
    assertThat(Answer.of(connection, select + ", UUID() FROM t WHERE id = 1").lines()).hasSize(1);
  }

  @Test
  void whatNoSqlRestoresIsRefusedUnlessItsTextWillDo() throws SQLException {
    String sql = "SELECT %s(FIRST_VALUE(JSON_ARRAY(UNHEX('ab'))) OVER ()) FROM t WHERE id = 1";
    Connection connection = mysql.old().reader();
    assertThatThrownBy(() -> Answer.of(connection, sql.formatted("JSON_ARRAY")))
        .hasMessageContaining("cannot go back to the server exactly");
    assertThat(Answer.of(connection, sql.formatted("JSON_LENGTH")).lines()).containsExactly("(1)");
  }

  @Test
  void aWriteAssignsAndDrawsOnce() throws SQLException {
    Scratch old = mysql.old();
    old.execute("DELETE FROM copy");
    try (Connection connection = old.connect(Account.OWNER)) {
      Scratch.execute(connection, "SET @n = 0");
      Scratch.execute(
          connection,
          "INSERT INTO copy SELECT MAX(n) OVER (PARTITION BY id), j FROM (SELECT @n := @n + 1 n, id, j FROM t WHERE id < 3) d");
      assertThat(Answer.of(connection, "SELECT id FROM copy ORDER BY id").lines())
          .containsExactly("(1)", "(2)", "(3)");
      assertThat(Answer.of(connection, "SELECT @n").lines()).containsExactly("(3)");
      Scratch.execute(
          connection,
          "INSERT INTO copy SELECT RANK() OVER (), JSON_OBJECT(u, 1.50) FROM (SELECT UUID() u FROM t LIMIT 1) d");
      assertThat(
              Answer.of(
                      connection,
                      "SELECT COUNT(*) FROM copy WHERE JSON_TYPE(JSON_EXTRACT(j->'$.*', '$[0]')) = 'DECIMAL'")
                  .lines())
          .containsExactly("(1)");
    }
  }

  @Test
  void aQueryDoesNotAssignTwice() throws SQLException {
    String sql = "SELECT @n := @n + 1, JSON_ARRAY(LAG(j) OVER (ORDER BY id)) FROM t";
    assertThatThrownBy(() -> Answer.of(mysql.old().reader(), sql))
        .hasMessageContaining("assign to its variables twice");
    String started =
        "SELECT CAST(n AS SIGNED), JSON_TYPE(FIRST_VALUE(j) OVER ()) FROM (SELECT @m := @m + 1 n, j FROM t, (SELECT @m := 0) s WHERE id = 1) d";
    assertThat(Answer.of(mysql.old().reader(), started).lines())
        .singleElement()
        .asString()
        .startsWith("(1, ")
        .contains("OBJECT");
  }

  @Test
  void anExpressionIsNotEvaluatedAgainForItsTypes() {
    String sql = "SELECT JSON_TYPE(x) FROM (SELECT JSON_ARRAY(RAND(RANK() OVER ())) x FROM t) d";
    assertThatThrownBy(() -> Answer.of(mysql.old().reader(), sql))
        .hasMessageContaining("may not be evaluated twice");
  }
}
