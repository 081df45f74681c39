package org.dormer.proxy.protocol;

import java.util.List;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Column;

/**
 * A result set. Whoever sends it closes its rows.
 *
 * @param columns of any type but DYNAMIC
 * @param rows in the encodings of the columns' types; a {@link
 *     org.dormer.rewriter.backend.BackendException} from them ends the result with that error
 * @param end the status and warnings that follow the last row
 * @param checkpoint is run while a row waits for memory, and may throw as the rows do
 */
public record ResultSetReply(List<Column> columns, Rows rows, OkPacket end, Runnable checkpoint)
    implements Reply {
  public ResultSetReply(List<Column> columns, Rows rows, OkPacket end) {
    this(columns, rows, end, () -> {});
  }
}
