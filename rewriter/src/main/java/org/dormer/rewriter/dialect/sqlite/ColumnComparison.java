package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;

/** How SQLite compares a column. */
record ColumnComparison(Affinity affinity, String collation) {
  private static final int EXPLAIN_COLUMNS = 8;
  private static final int OPCODE = 1;
  private static final int COLLATION = 5;
  private static final int FLAGS = 6;

  /** Old releases print {@code (NOCASE)}, and new ones {@code NOCASE-8}. */
  private static final Pattern DECORATION = Pattern.compile("^\\(|\\)$|-(8|16LE|16BE)$");

  /**
   * Reads both from the program that SQLite compiles for a comparison, which is the last one before
   * the row is returned. Trying values would take an application's own collation for a built-in
   * one.
   */
  static ColumnComparison of(Sql prototype, Backend backend) {
    List<ColumnComparison> all = explain("random()", Sql.words(prototype, "OFFSET 0"), backend);
    return all.get(all.size() - 1);
  }

  /**
   * Whether the expression that a query selects has no affinity. Without an OFFSET, SQLite merges
   * the query, and so compares the expression itself, once for each branch of a UNION ALL.
   */
  static boolean lacksAffinity(Sql prototype, Backend backend) {
    return explain("CAST(random() AS TEXT)", prototype, backend).stream()
        .allMatch(branch -> branch.affinity() == Affinity.TEXT);
  }

  private static List<ColumnComparison> explain(String other, Sql table, Backend backend) {
    Sql query = Sql.concat("EXPLAIN SELECT ", Names.column(1), " < ", other, " FROM (", table, ")");
    return backend.inspect(
        query,
        Collections.nCopies(EXPLAIN_COLUMNS, DataType.DYNAMIC),
        ColumnComparison::beforeResults);
  }

  private static List<ColumnComparison> beforeResults(Rows program) {
    ColumnComparison latest = null;
    List<ColumnComparison> chosen = new ArrayList<>();
    for (Batch batch = program.next(); batch != null; batch = program.next()) {
      for (int row = 0; row < batch.size(); row++) {
        String opcode = batch.column(OPCODE).text(row);
        if (opcode.equals("Lt")) {
          latest = read(batch, row);
        } else if (opcode.equals("ResultRow") && latest != null) {
          chosen.add(latest);
        }
      }
    }
    if (chosen.isEmpty()) {
      throw new StatementException(
          Problem.UNSUPPORTED, "This build of SQLite does not tell how it compares a column.");
    }
    return chosen;
  }

  private static ColumnComparison read(Batch program, int row) {
    Vector flags = program.column(FLAGS);
    Vector collation = program.column(COLLATION);
    String name =
        collation.isNull(row) ? "" : DECORATION.matcher(collation.text(row)).replaceAll("");
    return new ColumnComparison(
        Affinity.ofFlags(
            flags.isInteger(row) ? flags.integer(row) : Long.parseLong(flags.text(row), 16)),
        name.isEmpty() ? ColumnProperties.BINARY : Token.fold(name));
  }
}
