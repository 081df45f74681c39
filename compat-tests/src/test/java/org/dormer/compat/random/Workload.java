package org.dormer.compat.random;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;

/** The families of statements. */
enum Workload implements Generator {
  SELECTS(Account.READER),
  NESTED(Account.READER),
  WRITES(Account.OWNER);

  final Account account;

  Workload(Account account) {
    this.account = account;
  }

  @Override
  public void configure(Grammar grammar, Subject subject) throws SQLException {
    grammar.configure(subject);
  }

  @Override
  public List<Trial> trials(Grammar grammar, Dice dice) {
    Dataset dataset = Dataset.random(grammar, dice);
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < grammar.statementsPerSeed(); i++) {
      trials.add(new Trial(dataset, next(grammar, dice, dataset), dice.oneIn(2)));
    }
    return trials;
  }

  private Generated next(Grammar grammar, Dice dice, Dataset dataset) {
    Generated statement = draw(grammar, dice, dataset);
    return grammar.anEngineFails(statement.sql()) ? next(grammar, dice, dataset) : statement;
  }

  private Generated draw(Grammar grammar, Dice dice, Dataset dataset) {
    return switch (this) {
      case SELECTS ->
          new Selects(grammar, dice, new Sources(grammar, dice).next())
              .next(dataset.main().rows().size());
      case NESTED -> nested(grammar, dice, dataset);
      case WRITES -> {
        Write write = new Writes(grammar, dice, dataset).next();
        yield grammar.failsWrite(write.sql()) ? next(grammar, dice, dataset) : write;
      }
    };
  }

  private static Nested nested(Grammar grammar, Dice dice, Dataset dataset) {
    Subqueries queries =
        new Subqueries(
            grammar,
            dice,
            dataset,
            List.of(Kind.INTEGER, Kind.DECIMAL, Kind.REAL, Kind.TEXT, Kind.DATE));
    Subquery input = queries.next(dice.between(0, 3));
    String from = " FROM <0> AS a" + (dice.oneIn(2) ? " WHERE " + queries.condition() : "");
    String key = queries.key().canonical("k") + " AS shown";
    String all = "SELECT id, bucket, rn, " + key + ", v" + from;
    if (dice.oneIn(4)) {
      String limit = queries.pick("", " LIMIT {0..9}", " LIMIT {0..3}, {1..9}");
      return new Nested(Subquery.root(all + " " + queries.totalOrder() + limit, input), true);
    }
    String aggregates =
        "COUNT(*) AS n, COUNT(DISTINCT k) AS nk, SUM(rn) AS total, SUM(DISTINCT id) AS ids,"
            + " MAX(v) AS most";
    String template =
        queries.pick(
            all,
            all,
            all,
            "SELECT id, v" + from,
            "SELECT COUNT(*) AS n" + from,
            "SELECT DISTINCT rn, " + key + from,
            "SELECT " + aggregates + from,
            "SELECT " + key + ", " + aggregates + from + " GROUP BY k",
            "SELECT bucket, AVG(rn) AS mean" + from + " GROUP BY bucket HAVING COUNT(v) > {0..2}");
    return new Nested(Subquery.root(template, input), false);
  }
}
