package org.dormer.cli;

import java.util.List;
import org.dormer.cli.demo.DemoCommand;
import org.dormer.cli.query.CheckCommand;
import org.dormer.cli.query.PasswordMask;
import org.dormer.cli.query.QueryCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code dormer.jar}. */
@Command(
    name = "dormer",
    description = "SQL window functions for databases that lack them.",
    subcommands = {
      QueryCommand.class,
      CheckCommand.class,
      ProxyCommand.class,
      HashPasswordCommand.class,
      DemoCommand.class
    })
public final class DormerCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private DormerCommand() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    CommandLine line = new CommandLine(new DormerCommand());
    line.setParameterExceptionHandler((mistake, arguments) -> explain(mistake, arguments));
    return line.setExecutionStrategy(
        parsed -> {
          // Beside --help, picocli lets an unknown subcommand pass as if it existed.
          if (!parsed.unmatched().isEmpty()) {
            throw new UnmatchedArgumentException(line, parsed.unmatched());
          }
          return new RunLast().execute(parsed);
        });
  }

  /** Without the whole help, in which the one line that matters would be lost. */
  private static int explain(ParameterException mistake, String[] arguments) {
    CommandLine line = mistake.getCommandLine();
    line.getErr()
        .println(PasswordMask.hide(String.valueOf(mistake.getMessage()), List.of(arguments)));
    UnmatchedArgumentException.printSuggestions(mistake, line.getErr());
    line.getErr().println("Try '" + line.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }
}
