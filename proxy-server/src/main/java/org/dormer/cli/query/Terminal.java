package org.dormer.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Optional;

/**
 * The user's terminal. Java 17 has a {@link Console} only if neither input nor output is
 * redirected, and an export redirects one, so then the shell is asked.
 */
@SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
final class Terminal {
  private static final String ASK =
      """
      exec 3>&1 </dev/tty >/dev/tty || exit
      trap 'stty echo; echo' EXIT
      trap 'exit 1' INT TERM
      stty -echo && printf 'Password: ' && IFS= read -r typed && printf %s "$typed" >&3
      """;

  private Terminal() {}

  static boolean isAttachedTo(StandardStreams.Standard stream) {
    String descriptor = stream == StandardStreams.Standard.INPUT ? "0" : "2";
    try {
      Process test = new ProcessBuilder("test", "-t", descriptor).inheritIO().start();
      return test.onExit().join().exitValue() == 0;
    } catch (IOException noSuchProgram) {
      return System.console() != null;
    }
  }

  /** Empty if there is no terminal, or its input has ended. */
  static Optional<String> askPassword() throws IOException {
    Console console = System.console();
    if (console != null) {
      return Optional.ofNullable(console.readPassword("Password: ")).map(String::new);
    }
    Process shell = new ProcessBuilder("sh", "-c", ASK).redirectError(Redirect.DISCARD).start();
    String typed = new String(shell.getInputStream().readAllBytes(), UTF_8);
    return shell.onExit().join().exitValue() == 0 ? Optional.of(typed) : Optional.empty();
  }
}
