package org.dormer.proxy.protocol;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * Writes replies according to the capabilities that a client has negotiated. For use on a worker.
 */
public final class ReplyWriter {
  private static final Column PARAMETER =
      new Column("?", DataType.of(SqlType.VARBINARY, 0, 0), null);

  private final PacketChannel link;
  private final Supplier<Workspace> workspaces;
  private volatile long capabilities;
  private volatile ResultCharset presentation = new ResultCharset(CharacterSet.UTF8MB4);

  /** The workspaces are for wide rows on their way out. */
  public ReplyWriter(PacketChannel link, Supplier<Workspace> workspaces) {
    this.workspaces = workspaces;
    this.link = link;
  }

  /** What the client asked for and was offered. */
  public long capabilities() {
    return capabilities;
  }

  public void agree(long agreed) {
    capabilities = agreed;
  }

  /** Follows {@code character_set_results}. Null leaves each column in its own character set. */
  public void sendTextIn(@Nullable CharacterSet results) {
    presentation = new ResultCharset(results);
  }

  /** Answers in the text protocol. */
  public void send(Reply reply) throws IOException, SQLException {
    send(reply, false);
  }

  void send(Reply reply, boolean binary) throws IOException, SQLException {
    if (reply instanceof ResultSetReply result) {
      Rows rows = result.rows();
      try (rows) {
        List<ValueEncoder> encoders = encoders(result.columns(), binary);
        link.write(new PayloadWriter().length(encoders.size()).toBytes());
        define(encoders);
        separate(result.end());
        new RowWriter(link, result, encoders, binary, workspaces).write(Long.MAX_VALUE);
      }
      end(result.end());
    } else {
      link.write(((OkPacket) reply).toPayload(OkPacket.HEADER, capabilities));
    }
  }

  /** Ends rows. It is also the answer to COM_SET_OPTION. */
  public void end(OkPacket end) throws IOException {
    link.write(end.toPayload(OkPacket.END_HEADER, capabilities));
  }

  /** The payload that reports an error to this client. */
  public byte[] error(SQLException error) {
    return ErrPacket.toPayload(error, capabilities, presentation.names());
  }

  /** Sends a result's columns, and keeps its rows for COM_STMT_FETCH. */
  RowWriter openCursor(ResultSetReply result) throws IOException {
    try {
      List<ValueEncoder> encoders = encoders(result.columns(), true);
      link.write(new PayloadWriter().length(encoders.size()).toBytes());
      define(encoders);
      end(result.end().with(Status.CURSOR_EXISTS));
      return new RowWriter(link, result, encoders, true, workspaces);
    } catch (IOException | RuntimeException e) {
      result.rows().close();
      throw e;
    }
  }

  void prepared(int id, int parameters, List<Column> columns, int status) throws IOException {
    link.write(
        new PayloadWriter()
            .integer(OkPacket.HEADER, 1)
            .integer(id, 4)
            .integer(columns.size(), 2)
            .integer(parameters, 2)
            .integer(0, 3)
            .toBytes());
    for (List<Column> group : List.of(Collections.nCopies(parameters, PARAMETER), columns)) {
      if (!group.isEmpty()) {
        define(encoders(group, true));
        separate(OkPacket.of(status));
      }
    }
  }

  private List<ValueEncoder> encoders(List<Column> columns, boolean binary) {
    return columns.stream().map(column -> presentation.encoder(column, binary)).toList();
  }

  private void define(List<ValueEncoder> encoders) throws IOException {
    for (ValueEncoder encoder : encoders) {
      link.write(presentation.toPayload(encoder.column(), capabilities));
    }
  }

  private void separate(OkPacket state) throws IOException {
    if (!Capability.has(capabilities, Capability.DEPRECATE_EOF)) {
      end(state);
    }
  }
}
