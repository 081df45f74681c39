package org.dormer.compat.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.Function;
import org.dormer.cli.query.CheckCommand;
import org.dormer.cli.query.QueryCommand;
import org.dormer.cli.query.StandardStreams;
import picocli.CommandLine;

/** What a command has left behind that ran in this JVM, without a terminal. */
record Outcome(int status, String out, String err) {
  static Outcome query(String input, String... arguments) {
    return of(
        QueryCommand::new, new ByteArrayInputStream(input.getBytes(UTF_8)), Map.of(), arguments);
  }

  static Outcome check(String... arguments) {
    return of(CheckCommand::new, InputStream.nullInputStream(), Map.of(), arguments);
  }

  static Outcome of(
      Function<StandardStreams, ?> command,
      InputStream in,
      Map<String, String> environment,
      String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    StandardStreams streams =
        new StandardStreams(
            in, out, new PrintStream(err, true, UTF_8), environment, stream -> false);
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    int status =
        new CommandLine(command.apply(streams))
            .setErr(new PrintWriter(err, true, UTF_8))
            .execute(arguments);
    Thread.currentThread().setContextClassLoader(loader);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
