package org.dormer.compat.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.command.Outcome.query;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.dormer.cli.query.QueryCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class QueryCommandTest {
  private static final String MEMORY = "jdbc:sqlite::memory:";
  private static final String VALUES =
      """
      SELECT 1 AS n, '日本' AS s, x'00ff' AS s UNION ALL SELECT 2.0, '', NULL
      UNION ALL SELECT 1e999, 'a,"b"' || char(10, 27), 'NULL'\
      """;

  @TempDir Path folder;

  @Test
  void aTableAlignsWideCharactersAndShowsControlCharacters() {
    assertThat(query(VALUES, MEMORY).out())
        .isEqualTo(
            """
            +-----+-------+--------+
            |   n | s     | s      |
            +-----+-------+--------+
            |   1 | 日本  | 0x00FF |
            | 2.0 |       | NULL   |
            | Inf | a,"b"+| NULL   |
            |     | \\x1b  |        |
            +-----+-------+--------+
            """);
  }

  @Test
  void aLateWideValueIsNotCut() {
    String sql =
        "WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 10000) SELECT x FROM c";
    assertThat(query(sql, MEMORY).out()).contains("|    1 |\n").endsWith("| 10000 |\n+-------+\n");
  }

  @Test
  void csvKeepsNullApartFromText() {
    assertThat(query(VALUES, MEMORY, "--format=csv").out())
        .isEqualTo("n,s,s\n1,日本,0x00FF\n2.0,\"\",\nInf,\"a,\"\"b\"\"\n\033\",NULL\n");
    assertThat(
            query("SELECT NULL, 'NULL'", MEMORY, "--format=CSV", "--null=NULL", "--no-header")
                .out())
        .isEqualTo("NULL,\"NULL\"\n");
  }

  @Test
  void csvKeepsFormulasAsTextUnlessAskedForTheExactBytes() {
    String sql =
        "SELECT '=A1' AS \"@x\", '+A1' a, '-2+3' b, ' =A1' c, char(9) || 'x' d, '＝A1' e, '=F(1,2)'"
            + " f";
    assertThat(query(sql, MEMORY, "--format=csv").out())
        .isEqualTo("'@x,a,b,c,d,e,f\n'=A1,'+A1,'-2+3,' =A1,\"'\tx\",'＝A1,\"'=F(1,2)\"\n");
    assertThat(query(sql, MEMORY, "--format=csv", "--verbatim").out())
        .isEqualTo("@x,a,b,c,d,e,f\n=A1,+A1,-2+3, =A1,\"\tx\",＝A1,\"=F(1,2)\"\n");
  }

  @Test
  void csvKeepsAFormulaAsTextAfterASemicolonAndInAColumnOfNumbers() {
    String sql =
        "CREATE TABLE n (x INTEGER); INSERT INTO n VALUES ('=A1'), (-1), ('a;=A1'); SELECT x FROM"
            + " n";
    assertThat(query(sql, MEMORY, "--format=csv").out()).isEqualTo("x\n'=A1\n-1\n\"a;=A1\"\n");
  }

  @Test
  void csvLeavesNumbersAndHarmlessTextAlone() {
    String sql = "SELECT -1, -2.5, -1e999, '-7.25', 'a=b', '(-)', NULL";
    assertThat(query(sql, MEMORY, "--format=csv", "--no-header", "--null=-").out())
        .isEqualTo("-1,-2.5,-Inf,-7.25,a=b,(-),-\n");
  }

  @Test
  void jsonLinesAreValidAndLoseNoColumn() {
    assertThat(query(VALUES, MEMORY, "--format=jsonl").out())
        .isEqualTo(
            """
            {"n":1,"s":"日本","s_2":"0x00FF"}
            {"n":2.0,"s":"","s_2":null}
            {"n":"Inf","s":"a,\\"b\\"\\n\\u001b","s_2":"NULL"}
            """);
  }

  @Test
  void aScriptMayArriveAByteAtATime() {
    String script =
        """
        \uFEFF-- it's; a comment
        create table größe (begin, end); /* ; */ CREATE TABLE [a;b] (x);;
        CREATE TRIGGER t AFTER INSERT ON größe BEGIN
          INSERT INTO [a;b] SELECT begin FROM größe;
          INSERT INTO [a;b] SELECT CASE WHEN 1 THEN end END FROM größe;
        end;
        BEGIN; INSERT INTO größe VALUES ('x;\\', 'y'); END;
        select x, rank() over (order by x) from [a;b] order by 1; -- the end\
        """
            .replace("\n", "\r\n");
    InputStream trickle =
        new ByteArrayInputStream(script.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(1, length));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };
    Map<String, String> environment =
        Map.of("DORMER_URL", "jdbc:dormer:sqlite::memory:?dormer.mode=always");
    assertThat(Outcome.of(QueryCommand::new, trickle, environment, "--format=csv", "--no-header"))
        .isEqualTo(new Outcome(0, "x;\\,1\ny,2\n", ""));
  }

  @Test
  void aCommentThatWouldHideStatementsIsRefused() {
    assertThat(query("-- one\rSELECT 1;\r", MEMORY).err()).contains("Line 1", "lone CR");
  }

  @Test
  void anArgumentMayStartWithAComment() {
    assertThat(query("", "--url", MEMORY, "--format=csv", "-- one\nSELECT 1 a", "SELECT 2 b").out())
        .isEqualTo("a\n1\nb\n2\n");
  }

  @Test
  void anErrorNamesItsLineAndStopsTheRestUnlessForced() {
    String script = "SELECT 1 a;\n\n-- next\nSELECT nope;\nSELECT 2 b";
    Outcome stopped = query(script, MEMORY, "--format=csv");
    assertThat(stopped.status()).isOne();
    assertThat(stopped.out()).isEqualTo("a\n1\n");
    assertThat(stopped.err()).startsWith("dormer: stdin:4: ").contains("no such column: nope");
    assertThat(query(script, MEMORY, "--format=csv", "--force"))
        .isEqualTo(new Outcome(1, "a\n1\nb\n2\n", stopped.err()));
  }

  @Test
  void aSingleTransactionKeepsAllOrNothing() {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    assertThat(query("CREATE TABLE t (x); INSERT INTO t VALUES (1)", url, "-1").status()).isZero();
    assertThat(query("INSERT INTO t VALUES (2); SELECT nope", url, "-1").status()).isOne();
    assertThat(query("SELECT x FROM t", url, "--format=csv").out()).isEqualTo("x\n1\n");
  }

  @Test
  void aFileInAnotherEncodingIsRefusedUntilThatIsNamed() throws IOException {
    String file = Files.writeString(folder.resolve("a.sql"), "SELECT 'é' a", ISO_8859_1).toString();
    assertThat(query("", MEMORY, "-f", file).err()).contains("a.sql", "--encoding");
    assertThat(query("", MEMORY, "-f", file, "--encoding=latin1", "--format=csv").out())
        .isEqualTo("a\né\n");
    assertThat(query("", MEMORY, "-f", file + "x").status()).isEqualTo(2);
  }

  @Test
  void noErrorRepeatsAPassword() {
    for (String argument : new String[] {"-phunter2", "--password=hunter2"}) {
      Outcome outcome = query("", MEMORY, argument);
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).contains("Unknown option").doesNotContain("hunter2");
    }
    for (String url :
        new String[] {"jdbc:unheard:x?password=hunter2", "jdbc:mariadb:x?password=hunter2"}) {
      Outcome outcome = query("", url);
      assertThat(outcome.status()).isEqualTo(3);
      assertThat(outcome.err()).contains("Cannot connect").doesNotContain("hunter2");
    }
  }

  @Test
  void aPasswordComesFromTheEnvironmentOrAFile() throws IOException {
    String url = "jdbc:h2:" + folder.resolve("shop");
    String jar = "--driver-jar=target/dependency/h2.jar";
    Map<String, String> login = Map.of("DORMER_USER", "ann", "DORMER_PASSWORD", "hunter2");
    InputStream none = InputStream.nullInputStream();
    assertThat(Outcome.of(QueryCommand::new, none, login, url, jar, "SELECT $$a;b$$").out())
        .contains("| a;b ");
    Path file = Files.writeString(folder.resolve("password"), "hunter2\r\n");
    assertThat(Outcome.check(url, jar, "-u", "ann", "--password-file=" + file).status()).isZero();
    assertThat(Outcome.check(url, jar, "-u", "ann").status()).isEqualTo(3);
  }

  @Test
  void h2KeepsItsDelimitersAndUuids() {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    String script = "SELECT $$;$$ a;\nDELIMITER $$\nSELECT CAST('" + uuid + "' AS UUID) b $$";
    assertThat(
            query(script, "jdbc:h2:mem:", "--driver-jar=target/dependency/h2.jar", "--format=csv")
                .out())
        .isEqualTo("A\n;\nB\n" + uuid + "\n");
  }

  @Test
  void checkBootsDerbyOnce() {
    System.setProperty("derby.stream.error.file", "target/derby.log");
    String url = "jdbc:derby:" + folder.resolve("shop") + ";create=true";
    assertThat(Outcome.check(url, "--driver-jar=target/dependency/derby-old.jar").out())
        .contains("Window queries work.");
  }

  @Test
  void checkCreatesNoDatabase() {
    Path missing = folder.resolve("mistyped.db");
    assertThat(Outcome.check("jdbc:sqlite:" + missing).status()).isEqualTo(3);
    assertThat(missing).doesNotExist();
    assertThat(Outcome.check(MEMORY).out())
        .containsPattern("Window functions +\\| has it +\\| passes through")
        .containsPattern("QUALIFY +\\| lacks it +\\| Dormer computes it");
  }
}
