package org.dormer.proxy.relay.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketParser;
import org.jspecify.annotations.Nullable;

/**
 * The backend's reply to a command of Dormer's own. It must be read to its end before the next
 * command. Names and errors are taken to be in UTF-8.
 */
public final class BackendReply {
  private final Upstream upstream;
  private final boolean binary;
  private PayloadWriter message = new PayloadWriter();
  private List<ColumnDefinition> columns = List.of();
  private final IntPredicate keepsLong = this::keepsLong;
  private @Nullable OkPacket end;
  private boolean streaming;
  private boolean skipping;

  /** Whether the last message was long. Only a row can be, among rows. */
  private boolean wide;

  /** A statement that the backend has prepared. */
  public record Statement(int id, List<ColumnDefinition> columns) {}

  private BackendReply(Upstream upstream, boolean binary) {
    this.upstream = upstream;
    this.binary = binary;
  }

  /** Sends a command that gives an OK or one result set, and reads up to the first row. */
  public static BackendReply to(byte[] command, Upstream upstream) throws SQLException {
    upstream.request(command);
    return next(upstream, CommandCode.of(command) == CommandCode.EXECUTE);
  }

  /** Like {@link #to}, for a command that has been sent. */
  static BackendReply next(Upstream upstream, boolean binary) throws SQLException {
    BackendReply answer = new BackendReply(upstream, binary);
    try {
      answer.start();
    } catch (ProtocolException e) {
      throw upstream.lose();
    }
    return answer;
  }

  public static BackendReply toQuery(byte[] sql, Upstream upstream) throws SQLException {
    return to(query(sql), upstream);
  }

  /** The COM_QUERY for a text. */
  public static byte[] query(byte[] sql) {
    return CommandCode.QUERY.begin().raw(sql).toBytes();
  }

  public static Statement prepare(byte[] sql, Upstream upstream) throws SQLException {
    upstream.request(CommandCode.PREPARE.begin().raw(sql).toBytes());
    BackendReply answer = new BackendReply(upstream, true);
    try {
      PacketParser head = new PacketParser(answer.read()).skip(1);
      int id = (int) head.integer(4);
      long columns = head.integer(2);
      answer.definitions(head.integer(2));
      return new Statement(id, answer.definitions(columns));
    } catch (ProtocolException e) {
      throw upstream.lose();
    }
  }

  public static void close(Statement statement, Upstream upstream) {
    try {
      upstream.request(CommandCode.CLOSE_STATEMENT.begin().integer(statement.id(), 4).toBytes());
    } catch (SQLException lost) {
      // The statement went with the connection.
    }
  }

  public boolean isBinary() {
    return binary;
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  /** The payload of the next row, which the next call overwrites, or null after the last. */
  public @Nullable PayloadWriter next() throws SQLException {
    if (!streaming) {
      return null;
    }
    try {
      int first = receive();
      if (wide) {
        // The array goes with the row, so that nothing holds it once that is decoded.
        PayloadWriter row = message;
        message = new PayloadWriter();
        return row;
      } else if (!OkPacket.isEnd(first, message.size())) {
        return message;
      }
      streaming = false;
      conclude(message.toBytes());
      return null;
    } catch (ProtocolException e) {
      streaming = false;
      throw upstream.lose();
    } catch (SQLException e) {
      streaming = false;
      throw e;
    }
  }

  /** Skips the remaining rows, and returns what followed them. */
  public OkPacket finish() throws SQLException {
    skip();
    return requireNonNull(end);
  }

  public void skip() throws SQLException {
    skipping = true;
    while (next() != null) {}
  }

  /** All rows of a small result in the text protocol, with "" for NULL. */
  public List<List<String>> strings() throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try {
      for (PayloadWriter payload = next(); payload != null; payload = next()) {
        rows.add(strings(payload.toBytes()));
      }
    } catch (ProtocolException e) {
      throw upstream.lose();
    }
    return rows;
  }

  /** One such row. */
  public static List<String> strings(byte[] payload) throws ProtocolException {
    List<String> row = new ArrayList<>();
    for (PacketParser in = new PacketParser(payload); in.hasMore(); ) {
      long length = in.length();
      row.add(length == PacketParser.NULL ? "" : new String(in.raw(length), UTF_8));
    }
    return row;
  }

  private void start() throws SQLException, ProtocolException {
    byte[] first = read();
    if (first[0] == OkPacket.HEADER) {
      conclude(first);
    } else {
      columns = definitions(new PacketParser(first).length());
      streaming = true;
    }
  }

  private void conclude(byte[] payload) throws ProtocolException {
    end = OkPacket.parse(payload, upstream.capabilities());
    upstream.setStatus(end.status());
  }

  private List<ColumnDefinition> definitions(long count) throws SQLException, ProtocolException {
    List<ColumnDefinition> definitions = new ArrayList<>();
    while (definitions.size() < count) {
      definitions.add(ColumnDefinition.parse(read(), UTF_8));
    }
    if (count > 0 && !Capability.has(upstream.capabilities(), Capability.DEPRECATE_EOF)) {
      read();
    }
    return definitions;
  }

  private byte[] read() throws SQLException, ProtocolException {
    receive();
    return message.toBytes();
  }

  private boolean keepsLong(int length) {
    wide = true;
    if (!skipping) {
      Ticket.claim(length);
    }
    return !skipping;
  }

  /** Reads the next message, and returns its first byte. */
  private int receive() throws SQLException, ProtocolException {
    wide = false;
    upstream.read(message, keepsLong);
    int first = message.array()[0] & 0xff;
    if (message.size() == 0 && !wide) {
      throw upstream.lose();
    } else if (first == ErrPacket.HEADER && !wide) {
      throw ErrPacket.parse(message.toBytes(), CharacterSet.UTF8MB4);
    }
    return first;
  }
}
