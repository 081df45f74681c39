package org.dormer.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The standard streams of a command.
 *
 * @param out unlike {@code System.out}, it reports a write that fails
 * @param terminals which of the streams are terminals
 */
public record StandardStreams(
    InputStream in,
    OutputStream out,
    PrintStream err,
    Map<String, String> environment,
    Predicate<Standard> terminals) {
  /** The standard streams. */
  public enum Standard {
    INPUT,
    ERROR
  }

  static StandardStreams ofProcess() {
    return new StandardStreams(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.getenv(),
        Terminal::isAttachedTo);
  }

  void write(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }
}
