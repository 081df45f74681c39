package org.dormer.compat.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A grammar from a file of sections, each a {@code [name]} and its alternatives, one to a line. The
 * first is the simplest, and does not lead back to its section. A line that starts with tags, as in
 * {@code mysql small: …}, counts only if all of them hold. {@code -} is the empty text, and {@code
 * ␣} a space.
 */
record Productions(Map<String, List<String>> sections) {
  private static final Pattern TAGGED = Pattern.compile("([a-z ]+): (.*)");

  static Productions read(String resource, Set<String> tags) {
    Map<String, List<String>> sections = new HashMap<>();
    List<String> section = new ArrayList<>();
    for (String line : text(resource).lines().filter(each -> !each.matches("(--.*)?")).toList()) {
      Matcher tagged = TAGGED.matcher(line);
      if (line.matches("\\[[a-z-]+]")) {
        section = new ArrayList<>();
        sections.put(line.substring(1, line.length() - 1), section);
      } else if (!tagged.matches()) {
        section.add(alternative(line));
      } else if (tags.containsAll(List.of(tagged.group(1).split(" ", -1)))) {
        section.add(alternative(tagged.group(2)));
      }
    }
    return new Productions(sections);
  }

  private static String alternative(String line) {
    return line.equals("-") ? "" : line.replace('␣', ' ');
  }

  private static String text(String resource) {
    try (InputStream file = Productions.class.getResourceAsStream(resource)) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
