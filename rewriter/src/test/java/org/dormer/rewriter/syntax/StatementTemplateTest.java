package org.dormer.rewriter.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTemplateTest {
  private static final Grammar MYSQL =
      new MySqlDialect(new Product("MySQL", "5.7.20")).possibleGrammars().get(0);

  /** With a digit in place of each tilde. */
  private static StatementTemplate of(String pattern, int digit) {
    return StatementTemplate.of(new Tokens(pattern.replace("~", Integer.toString(digit)), MYSQL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/* ~ */ SELECT /* ~ */ a, /* ~ */ b FROM t # ~\n WHERE a = ? -- ~?\n AND b",
        "SELECT a FROM t WHERE a > ~ AND b IN ('~', 'it\\'s ~', ~.5) LIMIT ~",
        "SELECT DISTINCT ~ AS a, '~' b FROM t",
        "WITH d AS (SELECT a FROM t) SELECT ~.5 AS b FROM d"
      })
  void statementsShareAShapeAndComeBackAsTheyWere(String pattern) {
    StatementTemplate.Shape shape = of(pattern, 1).shape();
    assertThat(of(pattern, 2).shape()).isEqualTo(shape);
    Tokens tokens = shape.tokens(MYSQL);
    assertThat(
            of(pattern, 7).restore(Sql.concat(tokens.leadingComments(), tokens.all().sql())).text())
        .isEqualTo(pattern.replace('~', '7'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ MAX_EXECUTION_TIME(~) */ a FROM t",
        "SELECT a FROM t /*!50000 ORDER BY ~ */",
        "SELECT a FROM t /*!8000~ IGNORED */ WHERE b",
        "SELECT a /* ~ */ + b FROM t",
        "SELECT a + ~ FROM t",
        "SELECT (SELECT b FROM u WHERE b = ~) FROM t",
        "SELECT ~ AS a FROM t ORDER BY a",
        "SELECT ~ FROM t UNION SELECT b FROM u",
        "SELECT * FROM (SELECT ~ AS a FROM t) d",
        "INSERT INTO u SELECT ~ FROM t",
        "SELECT a FROM t ORDER BY ~",
        "EXPLAIN SELECT a FROM t WHERE a = ~"
      })
  void whatAPlanMayDependOnStaysInTheShape(String pattern) {
    assertThat(of(pattern, 2).shape()).isNotEqualTo(of(pattern, 1).shape());
  }

  @Test
  void resultsOfDifferentTypesHaveDifferentShapes() {
    assertThat(of("SELECT ~ FROM t", 9).shape()).isNotEqualTo(of("SELECT ~ FROM t", 10).shape());
    assertThat(of("SELECT '~' FROM t", 9).shape())
        .isNotEqualTo(of("SELECT '~' FROM t", 10).shape());
  }
}
