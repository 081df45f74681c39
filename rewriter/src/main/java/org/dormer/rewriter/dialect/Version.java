package org.dormer.rewriter.dialect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release number as one integer: 5.7.20 is 50720. */
public final class Version {
  private static final Pattern NUMBER =
      Pattern.compile("(\\d{1,3})\\.(\\d{1,2})(?:\\.(\\d{1,2}))?");

  private Version() {}

  /** The first release number in a text; 0 if there is none. */
  public static int parse(String text) {
    Matcher matcher = NUMBER.matcher(text);
    if (!matcher.find()) {
      return 0;
    }
    int patch = matcher.group(3) == null ? 0 : Integer.parseInt(matcher.group(3));
    return Integer.parseInt(matcher.group(1)) * 10_000
        + Integer.parseInt(matcher.group(2)) * 100
        + patch;
  }
}
