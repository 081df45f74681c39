package org.dormer.proxy.protocol;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.RowEncoder;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.admission.Admission;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.RowSizes;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;

/** Sends the rows of a result, in the text or the binary protocol. */
final class RowWriter implements AutoCloseable {
  private static final int OUT_OF_RESOURCES = 1041;

  /** Room for the digits of a number, or the length of a text. */
  private static final int SPARE_BYTES_PER_VALUE = 32;

  private final PacketChannel link;
  private final ResultSetReply result;
  private final RowEncoder encoder;
  private final Supplier<Workspace> workspaces;
  private @Nullable Batch batch;
  private boolean wide;
  private int row;

  RowWriter(
      PacketChannel link,
      ResultSetReply result,
      List<ValueEncoder> encoders,
      boolean binary,
      Supplier<Workspace> workspaces) {
    this.link = link;
    this.result = result;
    this.workspaces = workspaces;
    encoder = new RowEncoder(encoders, binary);
  }

  /** Sends up to {@code count} more rows, and says how many there were. */
  long write(long count) throws IOException, SQLException {
    PayloadWriter payload = new PayloadWriter();
    try {
      for (long sent = 0; sent < count; sent++) {
        while (batch == null || row == batch.size()) {
          batch = result.rows().next();
          row = 0;
          if (batch == null) {
            return sent;
          }
          wide = new RowSizes(batch).widest() >= Ticket.FREE_BYTES;
        }
        if (wide) {
          writeWide(batch);
        } else {
          encoder.encode(batch, row, payload);
          link.write(payload);
        }
        row++;
      }
      return count;
    } catch (BackendException e) {
      throw e.error();
    } catch (EvaluationException e) {
      throw new SQLException(e.getMessage(), "HY000", OUT_OF_RESOURCES);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void writeWide(Batch rows) throws IOException {
    try (Workspace workspace = workspaces.get()) {
      Admission.OF_PROCESS
          .briefly(rows.byteSize(), this::check, () -> WideRow.store(encode(rows), workspace))
          .send(link);
    }
  }

  private PayloadWriter encode(Batch rows) {
    // Sized at once, since growing would copy it.
    PayloadWriter payload = new PayloadWriter();
    long spare = (long) SPARE_BYTES_PER_VALUE * rows.columns().size();
    payload.extend(Math.toIntExact(new RowSizes(rows).of(row) + spare));
    encoder.encode(rows, row, payload);
    return payload;
  }

  private void check() {
    if (!link.isOpen()) {
      throw new UncheckedIOException(new EOFException("The connection is closed"));
    }
    result.checkpoint().run();
  }

  @Override
  public void close() {
    result.rows().close();
  }
}
