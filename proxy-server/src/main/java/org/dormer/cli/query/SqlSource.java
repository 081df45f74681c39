package org.dormer.cli.query;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;

/**
 * Where some SQL comes from.
 *
 * @param name for messages
 */
record SqlSource(String name, Reader text) {
  static SqlSource argument(String sql) throws CommandFailure {
    // The JVM decodes arguments by the locale, and this is what is left of the bytes that it
    // cannot.
    if (sql.indexOf('\uFFFD') >= 0) {
      throw new CommandFailure(
          CommandFailure.USAGE,
          "The SQL holds characters that this locale lacks. Set LC_ALL=C.UTF-8, or use --file.");
    }
    return new SqlSource("argument", new StringReader(sql));
  }

  /** A file may be a pipe, on which a channel could not tell how much is ready. */
  static SqlSource file(String file, Charset encoding) throws CommandFailure {
    try {
      return stream(file, new FileInputStream(file), encoding);
    } catch (IOException e) {
      throw new CommandFailure(CommandFailure.USAGE, "Cannot read " + e.getMessage() + ".");
    }
  }

  /** Bytes that the encoding lacks are an error, since they would be stored as something else. */
  static SqlSource stream(String name, InputStream bytes, Charset encoding) {
    return new SqlSource(name, new InputStreamReader(bytes, encoding.newDecoder()));
  }
}
