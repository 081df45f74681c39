package org.dormer.rewriter.dialect.sqlite;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.TableWriter;

/** Rows as a VALUES list of bound parameters: old releases misread some REAL literals. */
final class ValuesTable implements TableWriter {
  private static final int QUICK_VALUES = 2048;

  /** Short of the 250,000 parameters that sqlite-jdbc allows. */
  private static final int MAX_VALUES = 200_000;

  private static final Sql.Value PADDING =
      new Sql.Value(Vector.ofIntegers(new long[1]), 0, DataType.DYNAMIC);

  private final int width;
  private final String names;
  private final String select;

  /**
   * Makes a writer.
   *
   * @param forms for each column, what gives a raw value its affinity and collation
   */
  ValuesTable(List<UnaryOperator<String>> forms) {
    width = forms.size();
    names = IntStream.rangeClosed(0, width).mapToObj(column -> "v" + column).collect(joining(", "));
    select =
        IntStream.rangeClosed(0, width)
            .mapToObj(
                column ->
                    (column == 0 ? "v0" : forms.get(column - 1).apply("v" + column))
                        + " AS "
                        + Names.column(column))
            .collect(joining(", ", "SELECT ", " FROM "));
  }

  @Override
  public Table write(Batch batch, int first, double share) {
    int room =
        share == QUICK
            ? Integer.highestOneBit(QUICK_VALUES / (width + 1))
            : (int) (share * MAX_VALUES) / (width + 1);
    int rows = Math.min(batch.size() - first, Math.max(1, room));
    StringJoiner list = new StringJoiner(",").setEmptyValue("(0" + ",NULL".repeat(width) + ")");
    List<Sql.Argument> values = new ArrayList<>();
    String marks = ",?".repeat(width) + ")";
    // With few different texts, SQLite need not compile one for each batch.
    int written = share == QUICK && rows > 1 ? Integer.highestOneBit(rows - 1) << 1 : rows;
    for (int row = 0; row < written; row++) {
      list.add("(" + row + marks);
      for (Vector column : batch.columns()) {
        values.add(row < rows ? new Sql.Value(column, first + row, DataType.DYNAMIC) : PADDING);
      }
    }
    boolean padded = share == QUICK && rows > 0;
    if (padded) {
      values.add(new Sql.Value(Vector.ofIntegers(new long[] {rows}), 0, DataType.DYNAMIC));
    }
    String text =
        "WITH dormer ("
            + names
            + ") AS (VALUES "
            + list
            + ") "
            + select
            + "dormer LIMIT "
            + (padded ? "?" : rows)
            + " OFFSET 0";
    return new Table(Sql.withArguments(text, values), rows);
  }

  @Override
  public String limit() {
    return MAX_VALUES + " values";
  }

  @Override
  public Optional<String> inexact() {
    return Optional.empty();
  }

  @Override
  public boolean storesExactly(List<DataType> targets) {
    return true;
  }

  @Override
  public Sql definition() {
    return shape(width);
  }

  /** Comparisons cannot tell INT and REAL from NUMERIC, but a table does. */
  @Override
  public Sql declaredAs(String column, Sql prototype) {
    return Sql.concat("(SELECT ", column, " UNION ALL SELECT * FROM (", prototype, "))");
  }

  @Override
  public Temporary temporary(String name) {
    return new Temporary(
        Sql.of("CREATE TEMP TABLE " + name + " (" + names + ")"),
        read(name),
        TemporaryParts.drop(name));
  }

  @Override
  public Sql fill(String name, Rows rows, Loader loader) {
    TemporaryParts parts = new TemporaryParts(name, loader);
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      parts.add(batch);
    }
    return read(parts.finish());
  }

  private Sql read(String table) {
    return Sql.of("(" + select + table + " LIMIT -1 OFFSET 0)");
  }

  @Override
  public Optional<Sql> list(Batch batch) {
    return Optional.of(
        Sql.withArguments(
            String.join(", ", Collections.nCopies(batch.size(), "?")),
            IntStream.range(0, batch.size())
                .<Sql.Argument>mapToObj(
                    row -> new Sql.Value(batch.column(0), row, DataType.DYNAMIC))
                .toList()));
  }
}
