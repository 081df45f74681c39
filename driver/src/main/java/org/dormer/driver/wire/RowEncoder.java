package org.dormer.driver.wire;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;

/** Writes the rows of batches in the text or the binary protocol. */
public final class RowEncoder {
  private final ValueEncoder[] columns;
  private final boolean binary;

  public RowEncoder(List<ValueEncoder> columns, boolean binary) {
    this.columns = columns.toArray(ValueEncoder[]::new);
    this.binary = binary;
  }

  /** Replaces what {@code out} holds with the payload of one row. */
  public void encode(Batch batch, int row, PayloadWriter out) {
    out.clear();
    if (binary) {
      for (int i = 0; i <= RowDecoder.bitmapLength(columns.length); i++) {
        out.integer(0, 1);
      }
    }
    for (int i = 0; i < columns.length; i++) {
      Vector values = batch.column(i);
      if (!values.isNull(row)) {
        columns[i].writeInRow(values, row, out);
      } else if (binary) {
        out.array()[1 + (i + 2) / 8] |= (byte) (1 << ((i + 2) % 8));
      } else {
        out.integer(PayloadWriter.NULL_MARK, 1);
      }
    }
  }
}
