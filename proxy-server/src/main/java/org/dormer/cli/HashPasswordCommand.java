package org.dormer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.Callable;
import org.dormer.proxy.gateway.Account;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code dormer hash-password}. The password is no argument, which every user could see. */
@Command(
    name = "hash-password",
    description = "Read a password from the terminal or standard input, and print its hash.")
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class HashPasswordCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    String password = read();
    if (password == null || password.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "The password is empty.");
    }
    spec.commandLine().getOut().println(Account.hash(password));
    return ExitCode.OK;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
  private static @Nullable String read() throws IOException {
    Console console = System.console();
    if (console == null) {
      return new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder())).readLine();
    }
    char[] typed = console.readPassword("Password: ");
    return typed == null ? null : new String(typed);
  }
}
