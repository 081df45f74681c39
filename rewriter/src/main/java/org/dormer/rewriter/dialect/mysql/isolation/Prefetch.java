package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;

/**
 * Runs several queries as one statement, which sees one state of any table at any isolation level.
 * Each query is a branch of a UNION ALL with columns of its own, so that none changes its type.
 */
final class Prefetch {
  /** A query that can be a derived table, with the types of its columns. */
  record Part(Sql query, List<DataType> types) {}

  private Prefetch() {}

  /** The rows of each part. */
  static List<RowStore> run(List<Part> parts, Backend backend, Workspace workspace) {
    List<DataType> types = new ArrayList<>(List.of(ProbeTypes.NUMBER));
    List<List<Integer>> columns = new ArrayList<>();
    for (Part part : parts) {
      columns.add(IntStream.range(0, part.types.size()).mapToObj(i -> types.size() + i).toList());
      types.addAll(part.types);
    }
    Reservation memory = workspace.reserveForResult();
    List<RowStore> stores = parts.stream().map(part -> new RowStore(workspace, memory)).toList();
    try (Rows rows = backend.read(union(parts), types, Long.MAX_VALUE)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Vector tags = batch.column(0);
        for (int from = 0, to = 0; from < batch.size(); from = to) {
          int part = (int) tags.integer(from);
          while (to < batch.size() && tags.integer(to) == part) {
            to++;
          }
          stores.get(part).append(batch.project(columns.get(part)).slice(from, to));
        }
      }
    } catch (RuntimeException failure) {
      stores.forEach(RowStore::close);
      throw failure;
    }
    return stores;
  }

  private static Sql union(List<Part> parts) {
    List<Sql> branches = new ArrayList<>();
    for (int own = 0; own < parts.size(); own++) {
      List<String> list = new ArrayList<>(List.of(own + " AS dormer_part"));
      for (int other = 0; other < parts.size(); other++) {
        list.addAll(
            other == own
                ? List.of("dormer_part.*")
                : parts.get(other).types.stream().map(Prefetch::nullOf).toList());
      }
      branches.add(
          Sql.concat(
              "SELECT ",
              String.join(", ", list),
              " FROM (",
              parts.get(own).query,
              ") dormer_part"));
    }
    return Sql.words(Sql.join(" UNION ALL ", branches), ProbeTypes.NO_LIMIT);
  }

  /** Beside a plain NULL, MySQL 5 takes an unsigned column for a signed one. */
  private static String nullOf(DataType type) {
    boolean integer = type.encoding() == Encoding.EXACT && type.name() != SqlType.DECIMAL;
    return integer && (type.unsigned() || type.name() == SqlType.BIT || type.name() == SqlType.YEAR)
        ? "CAST(NULL AS UNSIGNED)"
        : "NULL";
  }
}
