package org.dormer.proxy.config;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lines of {@code name = value}. A backslash is an ordinary character, as paths need. */
final class SettingsFile {
  private static final Pattern IGNORED = Pattern.compile("(?U)\\s*([#;].*)?");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?U)\\s*([\\w.-]+)\\s*[=:]\\s*(.*)");
  private static final Pattern QUOTED = Pattern.compile("(?U)([\"'])(.*?)\\1\\s*([#;].*)?");
  private static final Pattern BARE = Pattern.compile("(?U)([^\"'“”‘’#].*?)(\\s+[#;].*|\\s*)");

  private SettingsFile() {}

  static List<Setting> read(Path file) {
    List<Setting> settings = new ArrayList<>();
    int number = 0;
    for (String line : text(file).replaceFirst("^\uFEFF", "").lines().toList()) {
      number++;
      if (!IGNORED.matcher(line).matches()) {
        settings.add(parse(line, file + ", line " + number));
      }
    }
    return settings;
  }

  private static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("The configuration file " + file + " does not exist.", e);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read " + file + ": " + e, e);
    }
  }

  /** No error quotes the line, which may hold a password. */
  private static Setting parse(String line, String origin) {
    Matcher assignment = ASSIGNMENT.matcher(line);
    if (!assignment.matches()) {
      throw new IllegalArgumentException(origin + ": write one setting as name = value.");
    }
    String name = assignment.group(1);
    Matcher quoted = QUOTED.matcher(assignment.group(2));
    Matcher bare = BARE.matcher(assignment.group(2));
    if (!quoted.matches() && !bare.matches()) {
      throw new IllegalArgumentException(
          origin + ": " + name + " needs a value, bare or in a pair of straight quotes.");
    }
    return new Setting(name, quoted.matches() ? quoted.group(2) : bare.group(1), origin);
  }
}
