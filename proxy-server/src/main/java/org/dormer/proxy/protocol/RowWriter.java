package org.dormer.proxy.protocol;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;

/** Sends the rows of a result, in the text or the binary protocol. */
final class RowWriter implements AutoCloseable {
  private static final int NULL_MARK = 0xfb;

  private final Link link;
  private final Rows rows;
  private final List<ValueEncoder> encoders;
  private final boolean binary;
  private @Nullable Batch batch;
  private int row;

  RowWriter(Link link, Rows rows, List<ValueEncoder> encoders, boolean binary) {
    this.link = link;
    this.rows = rows;
    this.encoders = encoders;
    this.binary = binary;
  }

  /** Sends up to {@code count} more rows, and says how many there were. */
  long write(long count) throws IOException, SQLException {
    for (long sent = 0; sent < count; sent++) {
      while (batch == null || row == batch.size()) {
        try {
          batch = rows.next();
        } catch (BackendException e) {
          throw e.error();
        }
        row = 0;
        if (batch == null) {
          return sent;
        }
      }
      link.write(encode(batch, row++));
    }
    return count;
  }

  private byte[] encode(Batch from, int index) {
    Payload out = new Payload();
    if (binary) {
      byte[] nulls = new byte[RowDecoder.bitmapLength(encoders.size())];
      for (int i = 0; i < encoders.size(); i++) {
        nulls[(i + 2) / 8] |= (byte) (from.column(i).isNull(index) ? 1 << ((i + 2) % 8) : 0);
      }
      out.integer(0, 1).raw(nulls);
    }
    for (int i = 0; i < encoders.size(); i++) {
      ValueEncoder encoder = encoders.get(i);
      byte[] value = encoder.encode(from.column(i), index);
      if (value == null) {
        out.integer(NULL_MARK, binary ? 0 : 1);
      } else if (binary && encoder.column().type().width() > 0) {
        out.raw(value);
      } else {
        out.sized(value);
      }
    }
    return out.toBytes();
  }

  @Override
  public void close() {
    rows.close();
  }
}
