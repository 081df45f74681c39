package org.dormer.rewriter.dialect.sqlite;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;

/** What SQLite tells of changes to the definitions of its tables. */
final class SchemaVersion {
  private static final Sql DATABASES = Sql.of("PRAGMA database_list");
  private static final Sql MAIN = Sql.of("PRAGMA main.schema_version");
  private static final Sql TEMP = Sql.of("PRAGMA temp.schema_version");

  /** A rollback takes the schema's version back, and another connection may then use it again. */
  private static final Sql COMMITS_OF_OTHERS = Sql.of("PRAGMA main.data_version");

  private SchemaVersion() {}

  /**
   * Empty if a database is attached: asking for its version would lock it, though the statement may
   * not read it.
   */
  static Optional<Object> read(Backend backend) {
    List<String> databases = column(backend, DATABASES, 3, 1, (names, row) -> names.text(row));
    if (!Set.of("main", "temp").containsAll(databases)) {
      return Optional.empty();
    }
    List<Sql> counters =
        databases.contains("temp")
            ? List.of(MAIN, COMMITS_OF_OTHERS, TEMP)
            : List.of(MAIN, COMMITS_OF_OTHERS);
    return Optional.of(
        counters.stream().map(counter -> column(backend, counter, 1, 0, Vector::integer)).toList());
  }

  private static <T> List<T> column(
      Backend backend, Sql pragma, int width, int column, BiFunction<Vector, Integer, T> value) {
    Batch rows =
        Probes.first(backend, pragma, Collections.nCopies(width, DataType.DYNAMIC)).orElseThrow();
    return IntStream.range(0, rows.size())
        .mapToObj(row -> value.apply(rows.column(column), row))
        .toList();
  }
}
