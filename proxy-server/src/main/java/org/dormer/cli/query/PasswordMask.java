package org.dormer.cli.query;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords out of messages. A driver that cannot parse a URL quotes it, or a part of it. */
public final class PasswordMask {
  private static final String HIDDEN = "***";

  /** As an option, as in {@code //user:password@host}, and as Oracle has it. */
  private static final List<Pattern> IN_URL =
      Stream.of(
              "(?i)(?:password\\d?|passwd|pwd|secret|token)\\s*=(\\{[^}]*}|[^&;]+)",
              "//[^/:@?]*:([^?]*)@",
              ":thin:[^/@]*/(.*)@")
          .map(Pattern::compile)
          .toList();

  private PasswordMask() {}

  /**
   * Hides each word of the passwords that are in some URLs or arguments. It goes by words because a
   * driver may have cut a password at any other character.
   */
  public static String hide(String message, List<String> sources) {
    List<String> words =
        sources.stream()
            .flatMap(source -> IN_URL.stream().flatMap(form -> form.matcher(source).results()))
            .flatMap(match -> Stream.of(match.group(1).split("[^\\p{L}\\p{N}]+")))
            .filter(word -> !word.isEmpty())
            .toList();
    String hidden = message;
    for (String word : words) {
      hidden = hidden.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", HIDDEN);
    }
    return hidden;
  }
}
