package org.dormer.driver.wire;

import java.sql.SQLException;
import java.util.List;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;

/** Appends the rows of a result, in the text or the binary protocol, to vectors. */
public final class RowDecoder {
  private static final long ROWS_OF_A_ROUND_TRIP = 500;

  private final ValueDecoder[] columns;
  private final boolean binary;
  private final PayloadReader in = new PayloadReader(new byte[0]);

  /**
   * The binary protocol is several times as fast for each row, and keeps all bits of a DOUBLE. But
   * preparing a query costs a round trip.
   */
  public static boolean prefersBinary(List<DataType> types, long likelyRows) {
    return likelyRows > ROWS_OF_A_ROUND_TRIP
        || types.stream().anyMatch(type -> type.encoding() == Encoding.REAL);
  }

  public RowDecoder(List<ValueDecoder> columns, boolean binary) {
    this.columns = columns.toArray(ValueDecoder[]::new);
    this.binary = binary;
  }

  /** The bytes of a binary row's NULL bitmap, whose first two bits are unused. */
  public static int bitmapLength(int columns) {
    return (columns + 9) / 8;
  }

  /** Appends the row at the start of the array, and returns the length of its payload. */
  public int decode(byte[] payload, Vector[] into) throws SQLException {
    in.bytes = payload;
    in.position = binary ? 1 + bitmapLength(columns.length) : 0;
    for (int i = 0; i < columns.length; i++) {
      if (binary) {
        if ((payload[1 + (i + 2) / 8] & 1 << (i + 2) % 8) != 0) {
          into[i].addNull();
        } else {
          columns[i].readBinary(in, into[i]);
        }
      } else if (payload[in.position] == (byte) PayloadWriter.NULL_MARK) {
        in.position++;
        into[i].addNull();
      } else {
        columns[i].readText(in, into[i]);
      }
    }
    return in.position;
  }
}
