package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads whole replies to COM_QUERY and COM_STMT_PREPARE, in which names are in UTF-8. */
public final class ReplyReader {
  private static final int OK = 0;
  private static final int END = 0xfe;
  private static final int ERROR = 0xff;
  private static final int LONGEST_PACKET = 0xffffff;

  /** The messages from a server. */
  public interface Source {
    byte[] next() throws IOException;
  }

  /** One of the records below. */
  public sealed interface Reply {}

  /** The rows of a result in the text protocol, or an OK, which has no columns. */
  public record Completed(List<ColumnDefinition> columns, List<byte[]> rows, int status)
      implements Reply {}

  public record Prepared(int id, List<ColumnDefinition> columns) implements Reply {}

  public record Failed(String message, String state, int code) implements Reply {}

  private final Source source;
  private final boolean eofDeprecated;

  public ReplyReader(Source source, boolean eofDeprecated) {
    this.source = source;
    this.eofDeprecated = eofDeprecated;
  }

  public Reply toQuery() throws IOException {
    byte[] first = source.next();
    if (header(first) == ERROR) {
      return failed(first);
    } else if (header(first) == OK) {
      return completed(List.of(), List.of(), first);
    }
    List<ColumnDefinition> columns = new ArrayList<>();
    Optional<Failed> failure = definitions(new PayloadReader(first).length(), columns);
    if (failure.isPresent()) {
      return failure.get();
    }
    List<byte[]> rows = new ArrayList<>();
    for (byte[] row = source.next(); ; row = source.next()) {
      if (header(row) == ERROR) {
        return failed(row);
      } else if (header(row) == END && row.length < LONGEST_PACKET) {
        return completed(columns, rows, row);
      }
      rows.add(row);
    }
  }

  public Reply toPrepare() throws IOException {
    byte[] first = source.next();
    if (header(first) == ERROR) {
      return failed(first);
    }
    PayloadReader in = new PayloadReader(first);
    in.position++;
    int id = (int) in.integer(4);
    long count = in.integer(2);
    List<ColumnDefinition> columns = new ArrayList<>();
    Optional<Failed> failure = definitions(in.integer(2), new ArrayList<>());
    if (failure.isEmpty()) {
      failure = definitions(count, columns);
    }
    return failure.isPresent() ? failure.get() : new Prepared(id, columns);
  }

  private Optional<Failed> definitions(long count, List<ColumnDefinition> into) throws IOException {
    while (into.size() < count) {
      byte[] payload = source.next();
      if (header(payload) == ERROR) {
        return Optional.of(failed(payload));
      }
      into.add(ColumnDefinition.parse(payload, UTF_8));
    }
    if (count > 0 && !eofDeprecated) {
      source.next();
    }
    return Optional.empty();
  }

  private Completed completed(List<ColumnDefinition> columns, List<byte[]> rows, byte[] end) {
    PayloadReader in = new PayloadReader(end);
    in.position++;
    if (header(end) == END && !eofDeprecated) {
      in.position += 2; // The count of warnings.
    } else {
      in.length(); // The count of rows.
      int key = end[in.position++] & 0xff; // The last key, which may not fit an int.
      in.position += key < 0xfb ? 0 : key == 0xfc ? 2 : key == 0xfd ? 3 : 8;
    }
    return new Completed(columns, rows, (int) in.integer(2));
  }

  private static Failed failed(byte[] payload) {
    PayloadReader in = new PayloadReader(payload);
    in.position++;
    int code = (int) in.integer(2);
    boolean hasState = in.position < payload.length && payload[in.position] == '#';
    String state = hasState ? in.text(6, UTF_8).substring(1) : "HY000";
    return new Failed(in.text(payload.length - in.position, UTF_8), state, code);
  }

  private static int header(byte[] payload) {
    return payload[0] & 0xff;
  }
}
