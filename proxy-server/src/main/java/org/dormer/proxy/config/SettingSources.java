package org.dormer.proxy.config;

import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Gives each option that the arguments left out its value from the environment, or else the file.
 */
public final class SettingSources {
  private static final String PREFIX = "DORMER_PROXY_";

  /** What Kubernetes sets in every pod for a service whose name starts with dormer-proxy. */
  private static final Pattern SERVICE_LINK =
      Pattern.compile(".*_(SERVICE_HOST|SERVICE_PORT.*|PORT|PORT_\\d+_.*)");

  private final CommandSpec command;
  private final Set<String> given = new HashSet<>();

  private SettingSources(CommandSpec command) {
    this.command = command;
    command
        .commandLine()
        .getParseResult()
        .matchedOptions()
        .forEach(o -> given.add(o.longestName()));
  }

  /**
   * Completes a parsed command that has {@link ProxyOptions} mixed in, and returns the names of the
   * options that were given anywhere.
   *
   * @throws IllegalArgumentException for an unknown or malformed setting, even an overridden one
   */
  public static Set<String> complete(CommandSpec command, Map<String, String> environment) {
    SettingSources layers = new SettingSources(command);
    layers.add(
        environment.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(PREFIX) && !entry.getValue().isBlank())
            .filter(entry -> !SERVICE_LINK.matcher(entry.getKey()).matches())
            .map(
                entry ->
                    new Setting(
                        entry.getKey().substring(PREFIX.length()),
                        entry.getValue(),
                        entry.getKey()))
            .toList());
    Path file = command.findOption("--config").getValue();
    if (file != null) {
      List<Setting> settings = SettingsFile.read(file);
      for (Setting setting : settings) {
        if (setting.option().equals("--config")) {
          throw new IllegalArgumentException(setting.origin() + ": a file cannot name another.");
        }
      }
      layers.add(settings);
    }
    return layers.given;
  }

  private void add(List<Setting> layer) {
    layer.forEach(setting -> parse(List.of(setting)));
    layer.stream()
        .collect(groupingBy(Setting::option))
        .forEach(
            (option, settings) -> {
              Object value = parse(settings);
              if (given.add(option)) {
                command.findOption(option).setValue(value);
              }
            });
  }

  /** The value of one option. A failure is blamed on the last of its settings. */
  private static Object parse(List<Setting> settings) {
    Setting last = settings.get(settings.size() - 1);
    CommandLine parser =
        new CommandLine(new ProxyOptions()).setAllowOptionsAsOptionParameters(true);
    OptionSpec option = parser.getCommandSpec().optionsMap().get(last.option());
    if (option == null) {
      throw new IllegalArgumentException(
          last.origin() + ": unknown setting " + last.name() + ". See dormer proxy --help.");
    }
    try {
      parser.parseArgs(
          settings.stream().map(each -> each.option() + "=" + each.value()).toArray(String[]::new));
      return option.getValue();
    } catch (ParameterException e) {
      throw new IllegalArgumentException(last.origin() + ": " + e.getMessage(), e);
    }
  }
}
