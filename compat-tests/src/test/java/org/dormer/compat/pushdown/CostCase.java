package org.dormer.compat.pushdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A statement of {@code costs.sql}, whose first lines describe the format.
 *
 * @param reference the same statement in words that the modern engine has
 */
record CostCase(String sql, String reference, Cost limit) {
  /** The cases that have a limit on statements for an engine: {@code mysql} or {@code sqlite}. */
  static List<CostCase> read(String engine) throws IOException {
    Pattern only = Pattern.compile(System.getProperty("costs.only", ""));
    List<CostCase> cases = new ArrayList<>();
    Map<String, String> abbreviations = new HashMap<>();
    Map<String, Long> limits = Map.of();
    for (String line : text().replaceAll("\n +", " ").split("\n", -1)) {
      if (line.startsWith("$")) {
        String[] nameAndText = line.split(" = ", 2);
        abbreviations.put(nameAndText[0], nameAndText[1]);
      } else if (line.startsWith("@")) {
        limits = limits(line);
      } else if (!line.isEmpty() && !line.startsWith("--") && limits.containsKey(engine)) {
        String[] spellings = expand(line, abbreviations).split(" == ", 2);
        Cost limit =
            new Cost(
                limits.getOrDefault("pulls", Long.MAX_VALUE),
                limits.get(engine),
                limits.getOrDefault("reads", Long.MAX_VALUE),
                limits.getOrDefault("kilobytes", Long.MAX_VALUE));
        cases.add(new CostCase(spellings[0], spellings[spellings.length - 1], limit));
      }
    }
    return cases.stream().filter(each -> only.matcher(each.sql).find()).toList();
  }

  boolean isWrite() {
    return Pattern.compile("\\b(INSERT|UPDATE|DELETE) ").matcher(sql).find();
  }

  @Override
  public String toString() {
    return sql;
  }

  private static String text() throws IOException {
    String file = System.getProperty("costs.file");
    try (InputStream in =
        file == null
            ? CostCase.class.getResourceAsStream("costs.sql")
            : Files.newInputStream(Path.of(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static Map<String, Long> limits(String line) {
    Map<String, Long> limits = new HashMap<>();
    for (String limit : line.substring(1).strip().split(" +", -1)) {
      String[] nameAndValue = limit.split("=", 2);
      if (!nameAndValue[0].matches("pulls|reads|kilobytes|mysql|sqlite")) {
        throw new IllegalArgumentException("No such limit: " + limit);
      }
      limits.put(nameAndValue[0], Long.valueOf(nameAndValue[1]));
    }
    return limits;
  }

  private static String expand(String line, Map<String, String> abbreviations) {
    return Pattern.compile("\\$\\w+")
        .matcher(line)
        .replaceAll(name -> abbreviations.get(name.group()));
  }
}
