package org.dormer.driver;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.Calendar;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a parameter's value is held: passed straight to the vendor, or copied so that it can be bound
 * to several backend queries.
 */
enum ParameterCapture {
  /**
   * For a statement that passes through, where the vendor's driver sees the caller's own object.
   */
  NONE,
  /** For a window query: streams are read once, and mutable values are copied. */
  EVERYTHING;

  /** The length of a stream that is read to its end. */
  static final long ALL = -1;

  Supplier<@Nullable InputStream> bytes(@Nullable InputStream stream, long length)
      throws SQLException {
    if (this == NONE || stream == null) {
      return () -> stream;
    }
    try {
      byte[] content = stream.readNBytes(limit(length));
      return () -> new ByteArrayInputStream(content);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  Supplier<@Nullable Reader> characters(@Nullable Reader reader, long length) throws SQLException {
    if (this == NONE || reader == null) {
      return () -> reader;
    }
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[8192];
    try {
      for (int read = 0; read >= 0 && text.length() < limit(length); ) {
        read = reader.read(buffer, 0, Math.min(buffer.length, limit(length) - text.length()));
        text.append(buffer, 0, Math.max(0, read));
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    String content = text.toString();
    return () -> new StringReader(content);
  }

  Supplier<@Nullable Object> object(@Nullable Object value) throws SQLException {
    if (value instanceof InputStream stream) {
      return bytes(stream, ALL)::get;
    }
    if (value instanceof Reader reader) {
      return characters(reader, ALL)::get;
    }
    Object copy = copy(value);
    return () -> copy;
  }

  // A clone has the class of its original, and JDBC's dates extend the old Date.
  @SuppressWarnings({"unchecked", "JavaUtilDate"})
  <T> @Nullable T copy(@Nullable T value) {
    if (this == NONE) {
      return value;
    }
    if (value instanceof byte[] bytes) {
      return (T) bytes.clone();
    }
    if (value instanceof java.util.Date date) {
      return (T) date.clone();
    }
    return value instanceof Calendar calendar ? (T) calendar.clone() : value;
  }

  private static int limit(long length) {
    return length < 0 ? Integer.MAX_VALUE : (int) Math.min(length, Integer.MAX_VALUE);
  }

  private static SQLException unreadable(IOException cause) {
    return new SQLException(
        "A parameter's stream could not be read: " + cause.getMessage(), "HY000", cause);
  }
}
