package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;

/**
 * Rows in a series of temporary tables, each created with its rows. An INSERT would show in the
 * caller's {@code changes()} and {@code total_changes()}, and CREATE TABLE AS does not.
 */
final class TemporaryParts {
  private static final int PART_VALUES = 32_000;
  private static final int PART_BYTES = 4 << 20;

  /** SQLite's limit on the branches of a compound query. */
  private static final int MAX_BRANCHES = 500;

  private final String name;
  private final TableWriter.Loader loader;
  private final List<String> tables = new ArrayList<>();
  private final List<String> tuples = new ArrayList<>();
  private final List<Sql.Argument> values = new ArrayList<>();
  private long rows;
  private long bytes;

  /** The first table, which has this name, exists and is empty. It names the columns. */
  TemporaryParts(String name, TableWriter.Loader loader) {
    this.name = name;
    this.loader = loader;
    tables.add(name);
  }

  static Sql drop(String table) {
    return Sql.of("DROP TABLE IF EXISTS temp." + table);
  }

  void add(Batch batch) {
    String marks = ",?".repeat(batch.columns().size()) + ")";
    bytes += batch.byteSize();
    for (int row = 0; row < batch.size(); row++) {
      tuples.add("(" + rows++ + marks);
      for (Vector column : batch.columns()) {
        values.add(new Sql.Value(column, row, DataType.DYNAMIC));
      }
      if (tuples.size() + values.size() >= PART_VALUES) {
        createPart();
      }
    }
    if (bytes >= PART_BYTES) {
      createPart();
    }
  }

  /** All the rows in their order, as a table for FROM. */
  String finish() {
    createPart();
    return union(tables);
  }

  private void createPart() {
    if (!tuples.isEmpty()) {
      String table = name + "_" + tables.size();
      String create = "CREATE TEMP TABLE " + table + " AS VALUES " + String.join(",", tuples);
      loader.load(Sql.withArguments(create, List.copyOf(values)), drop(table));
      tables.add(table);
    }
    tuples.clear();
    values.clear();
    bytes = 0;
  }

  private static String union(List<String> tables) {
    int step = (tables.size() + MAX_BRANCHES - 1) / MAX_BRANCHES;
    StringJoiner union = new StringJoiner(" UNION ALL SELECT * FROM ", "(SELECT * FROM ", ")");
    for (int from = 0; from < tables.size(); from += step) {
      List<String> branch = tables.subList(from, Math.min(from + step, tables.size()));
      union.add(branch.size() == 1 ? branch.get(0) : union(branch));
    }
    return union.toString();
  }
}
