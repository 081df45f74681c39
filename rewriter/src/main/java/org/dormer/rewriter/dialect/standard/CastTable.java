package org.dormer.rewriter.dialect.standard;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.TableWriter;

/** Rows as a VALUES list of parameters, each cast to the type of its column. */
record CastTable(StandardTypes types, List<Shape> columns) implements TableWriter {
  private static final int FEW_BRANCHES = 4;
  private static final Map<String, String> FINEST_TIMES =
      Map.of(
          "TIME(9)",
          "TIME '00:00:00.000000001'",
          "TIMESTAMP(9)",
          "TIMESTAMP '2000-01-01 00:00:00.000000001'",
          "TIMESTAMP(9) WITH TIME ZONE",
          "TIMESTAMP WITH TIME ZONE '2000-01-01 00:00:00.000000001+00'");

  /**
   * One column.
   *
   * @param model what gives it its collation, unless the CAST does
   */
  record Shape(DataType type, Optional<TextOrders.Model> model) {}

  @Override
  public Table write(Batch batch, int first, double share) {
    int rows = fitting(batch.size() - first, share);
    List<DataType> sent =
        IntStream.range(0, columns.size())
            .mapToObj(i -> types.holding(columns.get(i).type(), batch.column(i)))
            .toList();
    List<Sql.Argument> values = new ArrayList<>();
    for (int row = first; row < first + rows; row++) {
      for (int i = 0; i < sent.size(); i++) {
        values.add(new Sql.Value(batch.column(i), row, sent.get(i)));
      }
    }
    String casts =
        sent.stream()
            .map(
                type ->
                    ", "
                        + types.cast(
                            rows == 0 ? "NULL" : "?",
                            goesAsText(type) ? types.longestText() : type))
            .collect(joining());
    List<String> lines =
        IntStream.range(0, Math.max(1, rows)).mapToObj(row -> row + casts).toList();
    Sql table =
        Sql.withArguments(
            "("
                + rows(lines, share == QUICK && rows > 0)
                + ") dormer_rows ("
                + each(Names::column)
                + ")",
            values);
    return new Table(Sql.words(select(table, sent), rows == 0 ? "WHERE 1 = 0" : ""), rows);
  }

  /**
   * H2 1.4 rounds a time to its default digits within VALUES, and in a CAST within a derived table.
   * So it goes as text, which a CASE with a literal of the type converts.
   */
  private boolean goesAsText(DataType type) {
    return types.engine().isH2() && FINEST_TIMES.containsKey(types.spelling(type));
  }

  private Sql typed(String column, DataType type) {
    return goesAsText(type)
        ? Sql.words(
            "CASE WHEN",
            Names.column(0),
            "< 0 THEN",
            requireNonNull(FINEST_TIMES.get(types.spelling(type))),
            "ELSE",
            column,
            "END")
        : types.cast(column, type);
  }

  /**
   * Derby ends the connection over a VALUES list that is wider than a UNION or an INSERT above it.
   *
   * @param outermost whether the rows are known to stand below neither
   */
  private String rows(List<String> lines, boolean outermost) {
    return outermost || types.engine() != Engine.DERBY
        ? lines.stream().collect(joining("), (", "VALUES (", ")"))
        : lines.stream()
            .map(line -> "SELECT " + line + " FROM " + StandardDialect.ONE_ROW)
            .collect(joining(" UNION ALL "));
  }

  /** Statements of a few fixed sizes are compiled once, and then found in the backend's cache. */
  private int fitting(int available, double share) {
    int most =
        Math.max(
            1,
            (int) ((share == QUICK ? 1 : share) * types.engine().maxValues) / (columns.size() + 1));
    int rows = Math.min(available, most);
    return share == QUICK ? Integer.highestOneBit(Math.min(rows, types.engine().quickRows)) : rows;
  }

  /** H2 forgets the names and the lengths within VALUES, so each column gets them once more. */
  private Sql select(Object table, List<DataType> sent) {
    List<Object> results = new ArrayList<>(List.of(Names.column(0) + " AS " + Names.column(0)));
    for (int i = 0; i < columns.size(); i++) {
      DataType type = sent.get(i);
      Sql value = typed(Names.column(i + 1), type);
      Sql collated =
          columns.get(i).model().map(model -> model.applyTo(value, type, types)).orElse(value);
      results.add(Sql.words(collated, "AS", Names.column(i + 1)));
    }
    return Sql.words("SELECT", Sql.join(", ", results), "FROM", table);
  }

  /** A piece for the index, which is column 0, and for each other column. */
  private String each(IntFunction<String> piece) {
    return IntStream.rangeClosed(0, columns.size()).mapToObj(piece).collect(joining(", "));
  }

  /** Derby runs a subquery of many branches anew for each outer row. */
  @Override
  public boolean prefersTemporary(long rows) {
    return types.engine() == Engine.DERBY && rows > FEW_BRANCHES;
  }

  @Override
  public String limit() {
    return types.engine().maxValues + " values";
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
    return shape(columns.size());
  }

  @Override
  public Temporary temporary(String name) {
    Engine engine = types.engine();
    List<DataType> declared = columns.stream().map(Shape::type).map(types::holdingAny).toList();
    String table = engine.temporary(name);
    boolean collated = columns.stream().anyMatch(column -> column.model().isPresent());
    String definition =
        each(
            i ->
                Names.column(i)
                    + " "
                    + types.spelling(i == 0 ? StandardTypes.BIGINT : declared.get(i - 1)));
    return new Temporary(
        Sql.of(engine.createTemporary(name, definition + indexes())),
        collated ? Sql.concat("(", select(table, declared), ")") : Sql.of(table),
        engine.dropsTemporaries() ? Sql.of(engine.dropTemporary(name)) : null);
  }

  /** H2 makes no index of its own for a join or a correlated subquery. */
  private String indexes() {
    return IntStream.range(0, columns.size())
        .filter(
            i ->
                types.engine().isH2()
                    && columns.size() > 1
                    && !StandardTypes.isLargeObject(columns.get(i).type()))
        .mapToObj(i -> ", UNIQUE (" + Names.column(i + 1) + ", " + Names.column(0) + ")")
        .collect(joining());
  }

  @Override
  public Table insert(String name, Batch batch, int first, long held) {
    Batch rows = batch.slice(first, batch.size());
    List<Sql.Argument> values = new ArrayList<>();
    values.add(
        new Sql.Values(
            Vector.ofIntegers(LongStream.range(held, held + rows.size()).toArray()),
            StandardTypes.BIGINT));
    for (int i = 0; i < columns.size(); i++) {
      values.add(new Sql.Values(rows.column(i), columns.get(i).type()));
    }
    return new Table(
        Sql.withArguments(
            "INSERT INTO " + types.engine().temporary(name) + " VALUES (" + each(i -> "?") + ")",
            values),
        rows.size());
  }

  @Override
  public Optional<Sql> list(Batch batch) {
    DataType type = types.holding(columns.get(0).type(), batch.column(0));
    return Optional.of(
        Sql.join(
            ", ",
            IntStream.range(0, batch.size())
                .mapToObj(
                    row -> types.cast(Sql.of(new Sql.Value(batch.column(0), row, type)), type))
                .toList()));
  }
}
