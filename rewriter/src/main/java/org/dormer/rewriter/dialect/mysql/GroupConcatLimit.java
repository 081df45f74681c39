package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.GroupConcatRules;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;

/**
 * MySQL cuts a GROUP_CONCAT after {@code group_concat_max_len} bytes, with a warning.
 *
 * @param singleByte whether the text is latin1, and not UTF-8
 */
record GroupConcatLimit(long bytes, boolean singleByte) {
  private static final int MAX_CHARACTER_BYTES = 4;

  /** A longer result is a TEXT. */
  private static final int MAX_VARCHAR = 512;

  /** Empty for a character set in which Dormer cannot count. */
  static Optional<GroupConcatRules> rules(String charset, Backend backend) {
    if (!charset.matches("latin1|utf8.*")) {
      return Optional.empty();
    }
    Sql setting =
        Sql.of("CAST(LEAST(@@group_concat_max_len, " + Integer.MAX_VALUE + ") AS SIGNED)");
    long bytes = Probes.value(backend, setting, MySqlTypes.SIGNED).integer(0);
    GroupConcatLimit limit = new GroupConcatLimit(bytes, charset.equals("latin1"));
    DataType type =
        DataType.of(
            bytes <= MAX_VARCHAR ? SqlType.VARCHAR : SqlType.TEXT,
            Math.min(bytes, MySqlTypes.TEXT.precision()),
            0);
    long kept = limit.singleByte ? MAX_CHARACTER_BYTES * (bytes + 1) : bytes + 1;
    return Optional.of(new GroupConcatRules(type, kept, limit::cut, true));
  }

  private Term cut(Term joined) {
    return LocalCall.inPlaceOf(
        joined,
        List.of(joined),
        (operands, backend) -> {
          AtomicBoolean warned = new AtomicBoolean();
          return RowWise.of(
              operands.get(0),
              (texts, row, result) -> {
                int length = allowed(texts, row);
                if (length < texts.length(row) && !warned.getAndSet(true)) {
                  warn(backend);
                }
                result.addText(texts.heap(), texts.offset(row), length);
              });
        });
  }

  /** The length, in UTF-8, of the whole characters within the limit. */
  private int allowed(Vector texts, int row) {
    if (texts.length(row) <= bytes) {
      return texts.length(row);
    }
    byte[] text = texts.heap();
    int allowed = 0;
    long characters = 0;
    for (int at = 0; at <= texts.length(row); at++) {
      if (at == texts.length(row) || (text[texts.offset(row) + at] & 0xC0) != 0x80) {
        if ((singleByte ? characters++ : at) > bytes) {
          break;
        }
        allowed = at;
      }
    }
    return allowed;
  }

  /** The warnings of a query that is read to its end reach the caller, or fail a strict write. */
  private void warn(Backend backend) {
    Sql tooLong =
        Sql.of(
            "SELECT LENGTH(GROUP_CONCAT(REPEAT('x', "
                + (bytes / 2 + 1)
                + "))) FROM (SELECT 1 UNION SELECT 2) two LIMIT 1");
    try (Rows rows = backend.read(tooLong, List.of(MySqlTypes.SIGNED), 1)) {
      rows.next();
      rows.next();
    }
  }
}
