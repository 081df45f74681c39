package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.HandBackRules;
import org.dormer.rewriter.dialect.HandBackRules.Table;
import org.dormer.rewriter.dialect.Names;

/**
 * Rows as a derived table, which needs no privilege. Each column is one {@code ELT(n, v1, v2, ...)}
 * over a table of row numbers: that is far cheaper to parse and run than a UNION of one SELECT per
 * row.
 */
final class InlineTable implements HandBackRules.TableWriter {
  private static final int RADIX = 16;
  private static final int MAX_ROWS = RADIX * RADIX * RADIX;
  private static final int TARGET_BYTES = 1 << 20;

  /** Room in a packet for the expression that is handed back. */
  private static final int RESERVED_BYTES = 16 << 10;

  /** Java's characters take up to this many bytes. */
  private static final int BYTES_PER_CHARACTER = 3;

  private final List<InlineColumn> columns;
  private final long maxPacket;

  InlineTable(List<InlineColumn> columns, long maxPacket) {
    this.columns = columns;
    this.maxPacket = maxPacket;
  }

  @Override
  public Table write(Batch batch, int first) {
    List<StringBuilder> lists = columns.stream().map(column -> new StringBuilder()).toList();
    long target = Math.min(TARGET_BYTES, maxPacket / 2) / BYTES_PER_CHARACTER;
    long length = 0;
    int rows = 0;
    for (; rows < MAX_ROWS && first + rows < batch.size(); rows++) {
      String[] literals = new String[columns.size()];
      for (int i = 0; i < literals.length; i++) {
        Vector values = batch.column(i);
        literals[i] =
            values.isNull(first + rows)
                ? "NULL"
                : columns.get(i).literal().of(values, first + rows);
        length += literals[i].length() + 1;
      }
      if (rows > 0 && length > target) {
        break;
      } else if (length > target && length > maxPacket - RESERVED_BYTES) {
        throw new EvaluationException(
            EvaluationException.Reason.LIMIT_EXCEEDED,
            "The expression around a window has operands of "
                + length
                + " bytes in one row, which do not fit max_allowed_packet.");
      }
      for (int i = 0; i < literals.length; i++) {
        lists.get(i).append(',').append(literals[i]);
      }
    }
    StringBuilder sql = new StringBuilder("SELECT n AS " + Names.column(0));
    for (int i = 0; i < columns.size(); i++) {
      InlineColumn column = columns.get(i);
      sql.append(", ")
          .append(column.before())
          .append("ELT(n + 2, ")
          .append(column.model())
          .append(lists.get(i));
      sql.append(')').append(column.after()).append(" AS ").append(Names.column(i + 1));
    }
    return new Table(Sql.of(sql + " FROM (" + numbers(rows) + ") numbers WHERE n < " + rows), rows);
  }

  /** The numbers from 0 to at least {@code count - 1}. */
  private static String numbers(int count) {
    StringJoiner sum = new StringJoiner(" + ");
    StringJoiner tables = new StringJoiner(", ");
    for (int step = 1; step == 1 || step < count; step *= RADIX) {
      int place = step;
      sum.add("t" + place + ".n");
      tables.add(
          IntStream.range(0, RADIX)
              .filter(digit -> digit == 0 || digit * place < count)
              .mapToObj(digit -> "SELECT " + digit * place + " n")
              .collect(joining(" UNION ALL ", "(", ") t" + place)));
    }
    return "SELECT " + sum + " AS n FROM " + tables;
  }
}
