package org.dormer.proxy.protocol;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client's prepared statements, with their long data and cursors. */
public final class PreparedStatements implements AutoCloseable {
  private static final int READ_ONLY_CURSOR = 1;
  private static final int MOST_PARAMETERS = 0xffff;

  /** MySQL's default for max_prepared_stmt_count. */
  private static final int MOST_STATEMENTS = 16_382;

  private final ReplyWriter replies;
  private final int byteLimit;
  private final Map<Integer, Entry> entries = new HashMap<>();
  private long textBytes;

  private static final class Entry {
    final EmulatedStatement statement;
    final int textBytes;
    final ParameterState bindings;
    @Nullable RowWriter cursor;

    Entry(EmulatedStatement statement, int textBytes) {
      this.textBytes = textBytes;
      this.statement = statement;
      bindings = new ParameterState(statement.parameterCount());
    }

    void closeCursor() {
      RowWriter open = cursor;
      cursor = null;
      if (open != null) {
        open.close();
      }
    }

    void close() {
      closeCursor();
      statement.close();
    }
  }

  /** The limit is on the texts of all statements together, and again on their long data. */
  public PreparedStatements(ReplyWriter replies, int byteLimit) {
    this.replies = replies;
    this.byteLimit = byteLimit;
  }

  public boolean contains(int id) {
    return !entries.isEmpty() && entries.containsKey(id);
  }

  /** Fails if one more statement, with a text of this length, would be too much. */
  public void checkRoom(int bytes) throws SQLException {
    if (entries.size() == MOST_STATEMENTS || textBytes + bytes > byteLimit) {
      throw new SQLException(
          "The proxy holds at most %d prepared statements for a connection, of %d bytes together."
              .formatted(MOST_STATEMENTS, byteLimit),
          "42000",
          1461);
    }
  }

  public static void checkParameterCount(int count) throws SQLException {
    if (count > MOST_PARAMETERS) {
      throw new SQLException("Prepared statement contains too many placeholders", "HY000", 1390);
    }
  }

  /** Answers a COM_STMT_PREPARE. */
  public void add(int id, EmulatedStatement statement, int bytes, int status) throws IOException {
    entries.put(id, new Entry(statement, bytes));
    textBytes += bytes;
    replies.prepared(id, statement.parameterCount(), statement.columns(), status);
  }

  /**
   * Answers a command that {@linkplain Command#namesStatement names a statement}.
   *
   * @param status the session's flags, for a reply that runs no statement
   */
  public void handle(byte[] payload, int status) throws IOException, SQLException {
    CommandCode command = CommandCode.of(payload);
    PacketParser in = new PacketParser(payload).skip(1);
    int id = (int) in.integer(4);
    Entry entry = entries.get(id);
    if (entry == null) {
      if (command == CommandCode.CLOSE_STATEMENT || command == CommandCode.SEND_LONG_DATA) {
        return;
      }
      throw new SQLException(
          "Unknown prepared statement handler (" + Integer.toUnsignedString(id) + ")",
          "HY000",
          1243);
    }
    switch (command) {
      case EXECUTE -> execute(entry, in);
      case FETCH -> fetch(id, entry, in.integer(4), status);
      case SEND_LONG_DATA -> {
        long held = entries.values().stream().mapToLong(each -> each.bindings.longBytes()).sum();
        entry.bindings.append((int) in.integer(2), in.rest(), byteLimit - held);
      }
      case RESET_STATEMENT -> {
        entry.closeCursor();
        entry.bindings.reset();
        replies.send(OkPacket.of(status));
      }
      case CLOSE_STATEMENT -> {
        entries.remove(id);
        textBytes -= entry.textBytes;
        entry.close();
      }
      default -> throw new IllegalArgumentException(command + " names no statement");
    }
  }

  private void execute(Entry entry, PacketParser in) throws IOException, SQLException {
    entry.closeCursor();
    boolean cursor = (in.integer(1) & READ_ONLY_CURSOR) != 0;
    List<Parameter> parameters = entry.bindings.read(in.skip(4));
    Reply reply = entry.statement.execute(parameters);
    if (cursor && reply instanceof ResultSetReply result) {
      entry.cursor = replies.openCursor(result);
    } else {
      replies.send(reply, true);
    }
  }

  private void fetch(int id, Entry entry, long count, int status) throws IOException, SQLException {
    RowWriter cursor = entry.cursor;
    if (cursor == null) {
      throw new SQLException("The statement (" + id + ") has no open cursor.", "HY000", 1421);
    }
    boolean more = false;
    try {
      more = cursor.write(count) == count;
    } finally {
      if (!more) {
        entry.closeCursor();
      }
    }
    replies.end(OkPacket.of(status | (more ? Status.CURSOR_EXISTS : Status.LAST_ROW_SENT)));
  }

  /** Closes every statement. More can be added afterwards. */
  @Override
  public void close() {
    entries.values().forEach(Entry::close);
    entries.clear();
    textBytes = 0;
  }
}
