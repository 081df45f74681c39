package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.standard.Database;
import org.dormer.compat.standard.Release;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders that SQL leaves open, but that the modern engines keep and programs rely on. */
class RowOrderTest {
  private static final String[] TABLES = {
    "CREATE TABLE authors (id INTEGER PRIMARY KEY, name VARCHAR(9))",
    "INSERT INTO authors VALUES (1, 'zoe'), (2, 'max'), (3, 'ada')",
    "CREATE TABLE posts (id INTEGER PRIMARY KEY, author INT, likes INT, title VARCHAR(9))",
    """
    INSERT INTO posts VALUES (1, 2, 30, 'f'), (2, 1, 70, 'b'), (3, 2, 90, 'e'), (4, 3, 10, 'a'),
      (5, 1, 20, 'g'), (6, 2, 50, 'c'), (7, 1, 80, 'd')""",
    "CREATE TABLE digits (d INT)",
    "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
    "CREATE TABLE visits (id INTEGER PRIMARY KEY, author INT, day INT)",
    """
    INSERT INTO visits SELECT 1 + a.d * 100 + b.d * 10 + c.d, 1 + c.d % 3, (b.d + c.d * 7) % 9
    FROM digits a, digits b, digits c WHERE a.d < 2""",
    "CREATE INDEX by_day ON visits (day)",
    "CREATE INDEX by_author ON visits (author)",
    "CREATE TABLE stays (id INTEGER PRIMARY KEY, author INT, day INT)",
    "INSERT INTO stays SELECT * FROM visits",
    "CREATE INDEX by_both ON stays (author, day)"
  };

  private static final String BY_LIKES =
      "(SELECT *, ROW_NUMBER() OVER (ORDER BY likes DESC) AS n FROM posts) q";

  @ParameterizedTest
  @EnumSource(
      value = Release.class,
      names = {"DERBY_10_16", "HSQLDB", "H2_1_4"})
  void anUnreadWindowSortsOnTheStandardBackendsToo(Release release) throws SQLException {
    try (Database database = release.create(false)) {
      Scratch.execute(database.connection, TABLES[2]);
      Scratch.execute(database.connection, TABLES[3]);
      String best =
          "SELECT id FROM (SELECT id, RANK() OVER (ORDER BY likes DESC) AS n FROM posts) q FETCH FIRST 2 ROWS ONLY";
      assertThat(Answer.of(database.connection, best).lines()).containsExactly("(3)", "(7)");
    }
  }

  abstract static class Contract {
    abstract Comparison engines();

    /** What follows the name of a key whose values the database makes. */
    abstract String generatedKey();

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT id FROM " + BY_LIKES,
          "SELECT GROUP_CONCAT(title) FROM " + BY_LIKES,
          "SELECT author, GROUP_CONCAT(title) FROM " + BY_LIKES + " GROUP BY 1 ORDER BY 1",
          """
          WITH q AS (SELECT *, RANK() OVER (ORDER BY day DESC, id DESC) AS n FROM visits)
          SELECT author, GROUP_CONCAT(id), RANK() OVER (ORDER BY author) FROM q
          WHERE n > (SELECT MIN(n) FROM q) GROUP BY author""",
          "SELECT RANK() OVER (ORDER BY GROUP_CONCAT(title)), author FROM "
              + BY_LIKES
              + " GROUP BY 2",
          "SELECT id FROM " + BY_LIKES + " EXCEPT SELECT 1",
          "SELECT (SELECT title FROM " + BY_LIKES + " LIMIT 1) AS best",
          "SELECT id, ROW_NUMBER() OVER () FROM " + BY_LIKES,
          "SELECT day, title FROM " + BY_LIKES + " JOIN visits v ON v.id = q.likes WHERE n < 4",
          """
          SELECT id, (
            SELECT GROUP_CONCAT(title) FROM (
              SELECT *, ROW_NUMBER() OVER (ORDER BY likes DESC) FROM posts WHERE author = a.id
              LIMIT 2) p) AS best
          FROM authors a ORDER BY id"""
        })
    void aWindowSortsWhetherItIsReadOrNot(String query) throws SQLException {
      engines().assertSameRowsInOrder(query);
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT COUNT(*), MAX(id) FROM " + BY_LIKES,
          "SELECT id FROM authors WHERE id IN (SELECT author FROM " + BY_LIKES + ")",
          "SELECT id FROM authors WHERE EXISTS (SELECT 1 FROM " + BY_LIKES + ")"
        })
    void anOrderThatNothingSeesCostsNoSort(String query) throws SQLException {
      engines().assertSameRows(query);
      assertThat(Answer.of(engines().old().reader(), "EXPLAIN " + query).lines())
          .noneMatch(step -> step.contains("likes"));
    }

    @Test
    void unreadColumnsStillKeepAnIndexFromGivingTheRows() throws SQLException {
      engines()
          .assertSameRowsInOrder(
              "SELECT id, n FROM (SELECT *, ROW_NUMBER() OVER () AS n FROM visits) q LIMIT 9");
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT id, RANK() OVER (ORDER BY likes) FROM (SELECT * FROM posts ORDER BY title) q",
          "WITH q AS (SELECT * FROM posts ORDER BY title) SELECT id, LAG(id) OVER (ORDER BY id) FROM q LIMIT 3",
          "SELECT id, RANK() OVER (ORDER BY likes) FROM (SELECT * FROM posts ORDER BY title LIMIT 5) q",
          "SELECT id, ROW_NUMBER() OVER () FROM (SELECT * FROM posts ORDER BY title) q"
        })
    void aSubquerysOrderByShowsWhereItDoesNatively(String query) throws SQLException {
      engines().assertSameRowsInOrder(query);
    }

    @Test
    void keepingTheOrderOfGroupsLetsAFilterThrough() throws SQLException {
      String query =
          """
          SELECT * FROM (
            SELECT author, MAX(n) AS posts FROM (
              SELECT author, RANK() OVER (PARTITION BY author ORDER BY id) AS n FROM posts) q
            GROUP BY author) g WHERE author = 2""";
      engines().assertSameRows(query);
      assertThat(Answer.of(engines().old().reader(), "EXPLAIN " + query).lines())
          .anyMatch(step -> step.contains("WHERE author = 2"));
    }

    @Test
    void generatedKeysFollowAnUnreadWindow() throws SQLException {
      engines().execute("CREATE TABLE chart (place " + generatedKey() + ", post INT)");
      String insert = "INSERT INTO chart (post) SELECT id FROM " + BY_LIKES;
      try (Connection owner = engines().old().connect(Account.OWNER)) {
        Scratch.execute(owner, insert);
      }
      engines().modern().execute(insert);
      engines().assertSameRows("SELECT * FROM chart");
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "ORDER BY day DESC) AS n FROM visits",
          "ORDER BY day) AS n FROM visits WHERE author = 2",
          "ORDER BY day DESC) AS n FROM stays WHERE author IN (1, 3)",
          "ORDER BY day DESC) AS n FROM visits v JOIN authors a ON a.id = v.author"
        })
    void pagesAreThePartsOfTheWhole(String rest) throws SQLException {
      String id = rest.contains("JOIN") ? "v.id, name" : "id";
      String whole = "SELECT " + id + ", ROW_NUMBER() OVER (" + rest;
      Connection reader = engines().old().reader();
      for (String page :
          List.of(
              "SELECT * FROM (" + whole + ") q WHERE n > ? AND n <= ? + 10",
              "SELECT * FROM (" + whole + ") q WHERE n BETWEEN ? + 1 AND %2$d",
              whole + " ORDER BY n LIMIT 10 OFFSET ?")) {
        List<String> rows = new ArrayList<>();
        for (int skipped = 0; skipped < 200; skipped += 10) {
          rows.addAll(
              Answer.of(reader, page.replace("?", "%1$d").formatted(skipped, skipped + 10))
                  .lines());
        }
        assertThat(rows).as(page).isEqualTo(Answer.of(reader, whole).lines());
      }
    }
  }

  @Nested
  class OnSqlite extends Contract {
    @RegisterExtension static final Comparison engines = Comparison.sqlite(TABLES);

    @Override
    Comparison engines() {
      return engines;
    }

    @Override
    String generatedKey() {
      return "INTEGER PRIMARY KEY";
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT (SELECT title FROM " + BY_LIKES + ")",
          "SELECT (SELECT title || COUNT(*) OVER () FROM posts ORDER BY likes DESC)",
          """
          SELECT (SELECT id + RANK() OVER (ORDER BY id) FROM posts WHERE author = a.id ORDER BY likes)
          FROM authors a"""
        })
    void aScalarSubqueryIsItsFirstRow(String query) throws SQLException {
      engines.assertSameRows(query);
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT title, GROUP_CONCAT(id) FROM " + BY_LIKES + " GROUP BY author",
          "SELECT *, GROUP_CONCAT(id) FROM " + BY_LIKES + " GROUP BY 2 HAVING n = 1 OR n = 2",
          "SELECT title, COUNT(DISTINCT likes % 20) FROM " + BY_LIKES + " GROUP BY author",
          "SELECT author, title, RANK() OVER (ORDER BY COUNT(*)) FROM posts GROUP BY 1",
          "SELECT title, RANK() OVER (ORDER BY MAX(likes)) FROM posts GROUP BY author"
        })
    void aBareColumnIsFromTheFirstRowOfItsGroup(String query) throws SQLException {
      engines.assertSameRows(query);
    }
  }

  @Nested
  @DriverAndRelay
  class OnMySql extends Contract {
    @RegisterExtension static final Comparison engines = Comparison.mysql(TABLES);

    @Override
    Comparison engines() {
      return engines;
    }

    @Override
    String generatedKey() {
      return "INT AUTO_INCREMENT PRIMARY KEY";
    }

    @Test
    void aJoinedSubqueryIsConcatenatedInItsOrder() throws SQLException {
      engines.assertSameRows(
          "SELECT a.*, GROUP_CONCAT(n, q.title SEPARATOR '/') FROM authors a LEFT JOIN "
              + BY_LIKES
              + " ON author = a.id GROUP BY a.id");
    }

    @Test
    void variablesCountInTheOrderOfAnUnreadWindow() throws SQLException {
      engines.assertSameRowsInOrder(
          "SELECT id, CAST(@i := @i + 1 AS SIGNED) AS i FROM (SELECT @i := 0) v, " + BY_LIKES);
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT %s FROM posts ORDER BY likes DESC LIMIT 3 OFFSET 1",
          "SELECT %s, LEAD(title) OVER (), COUNT(*) OVER () FROM posts ORDER BY -likes LIMIT 3",
          "SELECT %s, SUM(likes) OVER (ROWS 1 PRECEDING) FROM posts ORDER BY 1",
          "SELECT %s FROM posts WINDOW unused AS (ORDER BY id) ORDER BY title",
          "SELECT %s FROM posts HAVING title > 'b' ORDER BY title",
          "SELECT %s FROM (SELECT COUNT(*) FROM authors) c, posts ORDER BY likes",
          "SELECT %s FROM posts LEFT JOIN visits v ON v.id = likes ORDER BY likes",
          "SELECT %s FROM posts ORDER BY (SELECT name FROM authors WHERE id = author), id",
          "SELECT * FROM (SELECT %s FROM posts ORDER BY likes) q WHERE n = 4",
          "(SELECT %s FROM posts) ORDER BY title",
          "(SELECT %s FROM posts ORDER BY likes LIMIT 2) UNION ALL SELECT 'x', 0"
        })
    void orderByComesBeforeAWindowWithoutKeys(String query) throws SQLException {
      engines.assertSameRowsInOrder(query.formatted("title, ROW_NUMBER() OVER () AS n"));
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT %s FROM posts ORDER BY author, n DESC",
          "SELECT %s, RANK() OVER (ORDER BY id) FROM posts ORDER BY likes",
          "SELECT %s, RANK() OVER (ORDER BY likes), ROW_NUMBER() OVER () AS m FROM posts",
          "SELECT DISTINCT %s FROM posts ORDER BY title",
          "SELECT %s, SUM(likes) FROM posts GROUP BY title ORDER BY title",
          "SELECT %s FROM posts LEFT JOIN visits v ON v.id = likes ORDER BY day, likes",
          "SELECT %s, (SELECT -likes FROM authors WHERE id = author) AS z FROM posts ORDER BY z",
          "(SELECT %s FROM posts ORDER BY likes) UNION ALL SELECT 'x', 0"
        })
    void butNotIfItNeedsMoreThanTheFirstTable(String query) throws SQLException {
      engines.assertSameRowsInOrder(query.formatted("title, ROW_NUMBER() OVER () AS n"));
    }
  }
}
