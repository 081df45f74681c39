package org.dormer.cli.query;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say which database is meant, and as whom. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConnectionOptions {
  static final String FOOTER =
      "The variables DORMER_URL, DORMER_USER and DORMER_PASSWORD stand in for what is not given. "
          + "Dormer's own options go in the URL, as in ?dormer.memory=256m.";

  @Option(names = "--url", paramLabel = "URL", description = "A JDBC URL, with or without dormer:.")
  @Nullable String url;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "NAME",
      description = "The account.")
  @Nullable String user;

  @Option(
      names = {"-W", "--ask-password"},
      description = "Ask for the password on the terminal.")
  boolean ask;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Take the password from the first line of a file.")
  @Nullable Path passwordFile;

  @Option(
      names = "--driver-jar",
      paramLabel = "FILE",
      description = "A JDBC driver, beside those in the folder 'drivers' next to dormer.jar.")
  List<Path> driverJars = new ArrayList<>();

  private CommandSpec command;

  /** SQL may start with a comment, which picocli would take for an option. */
  @Spec(Spec.Target.MIXEE)
  void setCommand(CommandSpec command) {
    this.command = command;
    command.parser().unmatchedOptionsArePositionalParams(true);
  }

  /** Takes a URL that stands first among the arguments, and returns the others. */
  List<String> takeUrl(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.matches("(?s)(-[^-]|--\\w[^\\n]*\\z).*")) {
        // What follows the name may be a password.
        throw mistake("Unknown option: '" + argument.replaceFirst("(?s)(--[\\w-]+|-.).*", "$1'"));
      }
    }
    if (arguments.isEmpty() || !isUrl(arguments.get(0))) {
      return arguments;
    } else if (url != null) {
      throw mistake("There are two URLs.");
    }
    url = arguments.get(0);
    return arguments.subList(1, arguments.size());
  }

  private static boolean isUrl(String text) {
    return text.strip().toLowerCase(Locale.ROOT).startsWith("jdbc:");
  }

  ConnectionTarget target(StandardStreams streams) throws CommandFailure {
    String address = url == null ? streams.environment().get("DORMER_URL") : url;
    if (address == null || !isUrl(address)) {
      throw mistake(
          "Give a JDBC URL with --url or DORMER_URL, such as jdbc:mysql://HOST/DATABASE or"
              + " jdbc:sqlite:FILE.");
    }
    for (Path jar : driverJars) {
      if (!Files.isRegularFile(jar)) {
        throw mistake("--driver-jar: there is no file " + jar + ".");
      }
    }
    Properties login = new Properties();
    Optional.ofNullable(user).ifPresent(name -> login.setProperty("user", name));
    password().ifPresent(password -> login.setProperty("password", password));
    ConnectionTarget target = new ConnectionTarget(address, login, driverJars);
    for (String key : List.of("user", "password")) {
      if (login.containsKey(key) && target.urlSets(key)) {
        // Drivers differ in which of the two they would take.
        throw mistake("The " + key + " is given both in the URL and by an option.");
      }
      String value = streams.environment().get("DORMER_" + key.toUpperCase(Locale.ROOT));
      if (value != null) {
        target.suggest(key, value);
      }
    }
    return target;
  }

  private Optional<String> password() throws CommandFailure {
    if (ask && passwordFile != null) {
      throw mistake("Use --ask-password or --password-file, not both.");
    }
    try {
      if (ask) {
        return Optional.of(
            Terminal.askPassword()
                .orElseThrow(
                    () ->
                        mistake(
                            "No password was typed. Without a terminal, use --password-file.")));
      }
      return passwordFile == null
          ? Optional.empty()
          : Optional.of(
              Files.readString(passwordFile)
                  .replaceFirst("^\uFEFF", "")
                  .lines()
                  .findFirst()
                  .orElse(""));
    } catch (CharacterCodingException e) {
      throw new CommandFailure(CommandFailure.USAGE, "The password file is not UTF-8.");
    } catch (IOException e) {
      throw CommandFailure.reading(ask ? "the terminal" : "the password file", e);
    }
  }

  ParameterException mistake(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
