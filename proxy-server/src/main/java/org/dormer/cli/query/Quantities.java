package org.dormer.cli.query;

import java.util.Locale;

/** Formats row counts and byte sizes. */
final class Quantities {
  private Quantities() {}

  static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }

  /** In the binary units of Dormer's options. */
  static String bytes(long count) {
    int power = Math.max(1, (Long.SIZE - 1 - Long.numberOfLeadingZeros(count)) / 10);
    return String.format(
        Locale.ROOT, "%.1f %cB", count / Math.pow(1024, power), " KMGTPE".charAt(power));
  }
}
