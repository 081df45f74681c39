package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.SqlEditor;
import org.dormer.rewriter.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * A query whose rows come with a checksum each. A later statement can then tell from their sum
 * whether the query would still give these rows, and needs to send none.
 */
final class CheckedRead {
  /** The modifiers that a derived table may have. */
  private static final Set<String> NESTABLE = Grammar.words("DISTINCT STRAIGHT_JOIN");

  private final List<DataType> types;

  /** The comments and hints, with the SELECT between them. */
  private final String start;

  private final List<String> names = new ArrayList<>();
  private final String checksum;
  private final Sql table;

  /**
   * Whether each row also brings the sum that a later statement would compute. If that differs from
   * the sum of the rows, the query does not give the same rows twice, and no later sum says
   * anything.
   */
  private final boolean calibrates;

  /** Takes a single SELECT that has no star. */
  CheckedRead(
      Sql query,
      List<DataType> types,
      boolean calibrates,
      UnaryOperator<Sql> locking,
      SessionState session) {
    this.types = types;
    this.calibrates = calibrates;
    SqlEditor editor = new SqlEditor(query, session.grammar()).seedRandom();
    Tokens tokens = editor.all().tokens();
    Outline select = Outline.at(tokens, 0);
    StringJoiner fields = new StringJoiner(", ", "CRC32(CONCAT_WS(',', '', ", "))");
    for (Span item : select.items()) {
      boolean aliased = tokens.get(item.to() - 2).is("AS");
      String name = aliased ? tokens.at(item.to() - 1).text() : "dormer_column_" + names.size();
      if (!aliased) {
        editor.insertAt(item.to(), " AS ", name);
      }
      if (names.size() < types.size() && !item.calls(session.volatileFunctions()::contains)) {
        // As text, a FLOAT lacks its last digits.
        String value = types.get(names.size()).encoding() == Encoding.REAL ? name + " + 0e0" : name;
        fields.add("IFNULL(CRC32(" + value + "), '')");
      }
      names.add(name);
    }
    checksum = fields.setEmptyValue("1").toString();
    start = query.text().substring(0, tokens.get(1).start());
    String modifiers =
        new Span(tokens, 1, select.head().from())
            .stream()
                .filter(word -> word.isAny(NESTABLE))
                .map(word -> word.text() + " ")
                .collect(joining());
    Span rest = new Span(tokens, select.head().from(), endWithoutNoLimit(select));
    Sql inner = Sql.concat(start.substring(tokens.get(0).start()), modifiers, editor.result(rest));
    table = Sql.concat("(", locking.apply(inner), ") dormer_read");
  }

  /** A LIMIT makes the server store a derived table. Only one that keeps an order is worth that. */
  private static int endWithoutNoLimit(Outline select) {
    Span tail = select.span().after(select.where());
    return tail.text().endsWith(ProbeTypes.NO_LIMIT) && !tail.mentions("ORDER")
        ? tail.to() - 2
        : tail.to();
  }

  /** The query to send. */
  Sql query() {
    List<Object> columns = new ArrayList<>(names.subList(0, types.size()));
    columns.add(checksum + " AS dormer_checksum");
    if (calibrates) {
      columns.add(Sql.concat("CAST(", sumOfAll(), " AS UNSIGNED) AS dormer_sum"));
    }
    return Sql.concat(start, Sql.join(", ", columns), " FROM ", table, " ", ProbeTypes.NO_LIMIT);
  }

  /** The types of its columns. */
  List<DataType> columns() {
    List<DataType> all = new ArrayList<>(types);
    all.addAll(
        calibrates ? List.of(ProbeTypes.NUMBER, ProbeTypes.NUMBER) : List.of(ProbeTypes.NUMBER));
    return all;
  }

  /** Takes the rows of {@link #query}, and gives those of the original. */
  Result track(Rows rows) {
    return new Result(rows);
  }

  private Sql sumOfAll() {
    return Sql.concat("(SELECT IFNULL(SUM(", checksum, "), 0) FROM ", table, ")");
  }

  private Sql sumOfFirst(long count) {
    return Sql.concat(
        "(SELECT IFNULL(SUM(c), 0) FROM (SELECT ",
        checksum,
        " AS c FROM ",
        table,
        " LIMIT " + count + ") dormer_first)");
  }

  /** The rows, which add up their checksums as they are read. */
  final class Result implements Rows {
    private final List<Integer> wanted = IntStream.range(0, types.size()).boxed().toList();
    private final Rows rows;
    private boolean readable = true;
    private boolean complete;
    private long count;
    private long sum;
    private long expected;

    private Result(Rows rows) {
      this.rows = rows;
    }

    @Override
    public @Nullable Batch next() {
      if (!readable) {
        return null;
      }
      readable = false; // Also after a failure.
      Batch batch = rows.next();
      if (batch == null) {
        complete = true;
        return null;
      }
      readable = true;
      for (int row = 0; row < batch.size(); row++) {
        sum += batch.column(types.size()).integer(row);
      }
      count += batch.size();
      expected = calibrates ? batch.column(types.size() + 1).integer(0) : sum;
      return batch.project(wanted);
    }

    @Override
    public void close() {
      try (rows) {
        while (calibrates && readable) {
          next();
        }
        readable = false;
      }
    }

    /** A condition that is true if the rows read so far have changed, if any can tell. */
    Optional<Sql> changed() {
      return expected != sum || (count == 0 && !complete)
          ? Optional.empty()
          : Optional.of(Sql.concat(complete ? sumOfAll() : sumOfFirst(count), " <> ", sum));
    }

    /** About the memory that it holds. */
    long size() {
      return table.text().length();
    }
  }
}
