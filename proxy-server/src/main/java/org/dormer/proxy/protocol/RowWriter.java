package org.dormer.proxy.protocol;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.RowEncoder;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;

/** Sends the rows of a result, in the text or the binary protocol. */
final class RowWriter implements AutoCloseable {
  private static final int OUT_OF_RESOURCES = 1041;

  private final Link link;
  private final Rows rows;
  private final RowEncoder encoder;
  private @Nullable Batch batch;
  private int row;

  RowWriter(Link link, Rows rows, List<ValueEncoder> encoders, boolean binary) {
    this.link = link;
    this.rows = rows;
    encoder = new RowEncoder(encoders, binary);
  }

  /** Sends up to {@code count} more rows, and says how many there were. */
  long write(long count) throws IOException, SQLException {
    PayloadWriter payload = new PayloadWriter();
    for (long sent = 0; sent < count; sent++) {
      while (batch == null || row == batch.size()) {
        try {
          batch = rows.next();
        } catch (BackendException e) {
          throw e.error();
        } catch (EvaluationException unreadableSpill) {
          throw new SQLException(unreadableSpill.getMessage(), "HY000", OUT_OF_RESOURCES);
        }
        row = 0;
        if (batch == null) {
          return sent;
        }
      }
      encoder.encode(batch, row++, payload);
      link.write(payload);
    }
    return count;
  }

  @Override
  public void close() {
    rows.close();
  }
}
