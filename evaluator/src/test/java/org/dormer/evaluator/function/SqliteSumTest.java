package org.dormer.evaluator.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.Window;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;

/** The mixed sums against those of current SQLite: values, kinds and errors. */
class SqliteSumTest {
  private static final Scalar X = Calls.VALUE;
  private static final List<String> OVERFLOW = List.of("integer overflow");

  @Property(tries = 1500, seed = "8")
  void anyFrame(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    Supplier<Object> value = Domain.AMOUNTS.column(random);
    Table table =
        Table.of(
            random.nextInt(40),
            row -> new Object[] {value.get(), (long) random.nextInt(2), (long) random.nextInt(15)});
    Frame.Unit unit = Domain.pick(random, Frame.Unit.values());
    long start = Domain.pick(random, -Long.MAX_VALUE, -9L, -2L, -1L, 0L, 1L, 3L);
    long end = Math.max(start, Domain.pick(random, -3L, -1L, 0L, 1L, 8L, Long.MAX_VALUE));
    boolean excludes = random.nextInt(3) == 0;
    Frame.Exclusion exclusion =
        excludes ? Domain.pick(random, Frame.Exclusion.values()) : Frame.Exclusion.NO_OTHERS;
    Frame frame = new Frame(unit, bound(unit, start), bound(unit, end), exclusion);
    String window =
        "PARTITION BY p ORDER BY k %s BETWEEN %s AND %s %s"
            .formatted(
                unit,
                sql(start),
                sql(end),
                excludes ? "EXCLUDE " + exclusion.name().replace('_', ' ') : "");
    List<WindowCall> calls =
        Stream.<WindowFunction>of(new MixedSum(X, excludes), new MixedTotal(X), new MixedAverage(X))
            .map(function -> new WindowCall(function, 1, frame))
            .toList();
    List<SortKey> order = List.of(SortKey.ascending(2));
    Table result =
        Runs.run(
            Long.MAX_VALUE,
            workspace -> new Window(table.scan(9), List.of(1), order, calls, List.of(), workspace));
    assertThat(result.values(0)).as(window).isEqualTo(sqlite(table, "sum", window));
    assertThat(result.values(1)).as(window).isEqualTo(sqlite(table, "total", window));
    assertThat(result.values(2)).as(window).isEqualTo(sqlite(table, "avg", window));
  }

  /** SQLite never subtracts in these frames, so its rounding and its errors are to be matched. */
  @Property(tries = 1000, seed = "9")
  void extremeValuesInWholeAndGrowingFrames(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    Object[] choices =
        Domain.pick(
            random,
            new Object[] {Long.MAX_VALUE, Long.MIN_VALUE, 1L, -1L, (1L << 53) + 1, 0.5, null},
            new Object[] {0.1, 0.2, 19.99, -7.35, 3L, 1e15, -1e15, -0.0},
            new Object[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0x1p1023, 1L, 2L});
    Object[] values =
        Stream.generate(() -> Domain.pick(random, choices)).limit(random.nextInt(1, 9)).toArray();
    Table table = Table.of(values.length, row -> new Object[] {values[row], 0L, (long) row});
    boolean whole = random.nextBoolean();
    Frame frame = whole ? Calls.WHOLE : Calls.GROWING;
    String window = whole ? "" : "ORDER BY k";
    Map<String, WindowFunction> functions =
        Map.of("sum", new MixedSum(X), "total", new MixedTotal(X), "avg", new MixedAverage(X));
    for (Map.Entry<String, WindowFunction> function : functions.entrySet()) {
      List<?> actual;
      try {
        actual = Calls.over(function.getValue(), frame, values);
      } catch (EvaluationException e) {
        assertThat(e.reason()).isEqualTo(EvaluationException.Reason.OUT_OF_RANGE);
        actual = List.of(e.getMessage());
      }
      assertThat(actual)
          .as("%s over (%s) of %s", function.getKey(), window, Arrays.toString(values))
          .isEqualTo(sqlite(table, function.getKey(), window));
    }
  }

  private static Bound bound(Frame.Unit unit, long distance) {
    if (Math.abs(distance) == Long.MAX_VALUE) {
      return new Bound.Unbounded();
    }
    Scalar target =
        batch ->
            Vector.ofIntegers(
                IntStream.range(0, batch.size())
                    .mapToLong(row -> batch.column(2).integer(row) + distance)
                    .toArray());
    return unit == Frame.Unit.RANGE ? new Bound.Value(target, true) : new Bound.Offset(distance);
  }

  private static String sql(long distance) {
    String amount = Math.abs(distance) == Long.MAX_VALUE ? "UNBOUNDED" : "" + Math.abs(distance);
    return distance == 0 ? "CURRENT ROW" : amount + (distance < 0 ? " PRECEDING" : " FOLLOWING");
  }

  private static List<?> sqlite(Table table, String function, String window) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (x, p, k)");
      try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?,?,?)")) {
        for (List<Object> row : table.rows()) {
          for (int column = 0; column < row.size(); column++) {
            insert.setObject(column + 1, row.get(column));
          }
          insert.execute();
        }
      }
      List<Object> values = new ArrayList<>();
      String query = "SELECT %s(x) OVER (%s) FROM t ORDER BY p, k, rowid";
      try (ResultSet rows = statement.executeQuery(query.formatted(function, window))) {
        while (rows.next()) {
          Object value = rows.getObject(1);
          values.add(value instanceof Integer small ? (Object) small.longValue() : value);
        }
      } catch (SQLException e) {
        assertThat(e.getMessage()).contains(OVERFLOW.get(0));
        return OVERFLOW;
      }
      return values;
    }
  }
}
