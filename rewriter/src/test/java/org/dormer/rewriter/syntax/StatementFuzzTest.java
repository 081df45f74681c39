package org.dormer.rewriter.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.dialect.sqlite.SqliteDialect;
import org.dormer.rewriter.dialect.standard.StandardDialect;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.Settings;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any text is read or refused. The only exception allowed is a {@link StatementException}. */
class StatementFuzzTest {
  private static final List<Grammar> GRAMMARS =
      Stream.of(
              new MySqlDialect(new Product("MySQL", "5.7.20")),
              new MySqlDialect(new Product("MySQL", "10.11.6-MariaDB")),
              new SqliteDialect(new Product("SQLite", "3.23.1")),
              new StandardDialect(new Product("H2", "1.4.197")),
              new StandardDialect(new Product("Ucanaccess", "5.1")))
          .flatMap(dialect -> dialect.possibleGrammars().stream())
          .toList();

  private static final Settings SETTINGS =
      new Settings(Mode.AUTO, new MemoryBudget(0), Path.of("unused"), 0, false, true);

  /** These have windows, so the gate reads each call to see what it uses. */
  private static final List<Session> MODERN =
      List.of(
          new Session(new Product("MySQL", "8.4.2"), SETTINGS),
          new Session(new Product("SQLite", "3.30.0"), SETTINGS));

  static Stream<byte[]> seeds() {
    return """
        SELECT a, SUM(b) OVER (PARTITION BY c ORDER BY d DESC NULLS LAST) FROM t WHERE e = 'x''?' LIMIT 1, 2
        SELECT LAG(a, 1, ?) IGNORE NULLS OVER w, NTH_VALUE(a, 2) FROM LAST OVER (w) FROM t WINDOW w AS (ORDER BY 1.5e3)
        SELECT COUNT(DISTINCT a) FILTER (WHERE b IN (1, 2.5)) OVER (GROUPS 1 PRECEDING EXCLUDE TIES) `x``y`
        SELECT AVG(a) OVER (ORDER BY d RANGE BETWEEN INTERVAL '1' DAY(3) TO SECOND PRECEDING AND CURRENT ROW)
        SELECT PERCENTILE_CONT(.5) WITHIN GROUP (ORDER BY a) OVER (), GROUP_CONCAT(a ORDER BY b SEPARATOR '\\'') OVER ()
        WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT * FROM r QUALIFY RANK() OVER () < 3;
        (SELECT TOP 3 t.*, RANK() OVER () FROM {oj t LEFT JOIN u USING (a)}) EXCEPT (VALUES (1)) OFFSET 1 ROW FETCH FIRST 2 ROWS ONLY
        SELECT CASE WHEN NOT a OR b AND c IS NOT NULL THEN CAST(MAX(a) OVER () AS CHAR) ELSE {fn abs(@v := 0x1F)} END
        SELECT /*!50700 SQL_NO_CACHE */ [a], :name, ?2, #2020-01-01#, _latin1 'a' "b" COLLATE c, MIN(a) OVER () -- ;
        SELECT a NOT BETWEEN 1 AND 2, a LIKE 'x' ESCAPE '!', EXTRACT(DAY FROM d), TRIM(BOTH 'a' FROM b), f() OVER () FROM (SELECT 1) d (a), u GROUP BY 1 WITH ROLLUP HAVING a > 1
        EXPLAIN INSERT IGNORE INTO s.t (a) SELECT ROW_NUMBER() OVER () FROM u ON DUPLICATE KEY UPDATE a = 1
        DELETE t FROM t JOIN (SELECT id, RANK() OVER () n FROM t) d ON d.id = t.id WHERE n > 1; SELECT 1
        UPDATE OR REPLACE t SET a = (SELECT SUM(b) OVER () FROM u) WHERE a IN (SELECT 1) RETURNING a
        CREATE TEMPORARY TABLE IF NOT EXISTS t AS SELECT NTILE(2) OVER ()
        SELECT f() OVER (ROWS BETWEEN
        SELECT f() OVER () ) ( ' /*
        SELECT COUNT(*) over, window FROM over window"""
        .lines()
        .map(line -> line.getBytes(ISO_8859_1));
  }

  /** Without Jazzer, whose agent would stay in the JVM for the other tests. */
  @ParameterizedTest
  @MethodSource("seeds")
  void seedsPass(byte[] bytes) throws SQLException {
    lexer(bytes);
    reader(bytes);
  }

  @MethodSource("seeds")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "1m")
  void lexer(byte[] bytes) {
    String sql = new String(bytes, ISO_8859_1);
    for (Grammar grammar : GRAMMARS) {
      Tokens tokens = new Tokens(sql, grammar);
      int end = 0;
      for (Token token : tokens.all().stream().toList()) {
        check(end <= token.start() && token.start() < token.end(), "tokens advance");
        end = token.end();
      }
      check(end <= sql.length() && tokens.code().length() == sql.length(), "positions hold");
      boolean found =
          WindowSites.first(tokens.all()).isPresent() || WindowSites.hasWith(tokens.all());
      check(!found || WindowSites.mayOccur(sql, grammar, true), "the quick test misses nothing");
      check(StatementEnds.of(sql, grammar).contains(sql.length()), "a script ends");
    }
  }

  @MethodSource("seeds")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "1m")
  void reader(byte[] bytes) throws SQLException {
    String sql = new String(bytes, ISO_8859_1);
    for (Session session : MODERN) {
      // A backslash would take a question to the backend.
      session.route(sql.replace('\\', ' '), null);
    }
    for (Grammar grammar : GRAMMARS) {
      Tokens tokens = new Tokens(sql, grammar);
      StatementTemplate template = StatementTemplate.of(tokens);
      Command.returnsRows(tokens);
      try {
        Tokens shape = template.shape().tokens(grammar);
        Command.parse(shape);
        Sql restored = template.restore(shape.all().sql());
        check(
            restored.arguments().stream().allMatch(mark -> template.literal(mark).isEmpty()),
            "every literal is put back");
        check(
            strings(new Tokens(restored.text(), grammar)).equals(strings(tokens)),
            "strings stay strings");
      } catch (StatementException refusal) {
        assertThat(refusal.getMessage()).contains("(line ");
      }
    }
  }

  private static List<String> strings(Tokens tokens) {
    return tokens.all().stream()
        .filter(token -> token.type() == Token.Type.STRING)
        .map(Token::text)
        .toList();
  }

  /** AssertJ would take most of the fuzzer's time. */
  private static void check(boolean holds, String rule) {
    if (!holds) {
      throw new AssertionError(rule);
    }
  }
}
