package org.dormer.rewriter.backend;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Writes a FLOAT or DOUBLE as the text protocol shows it. */
public final class RealText {
  private static final int FLOAT_DIGITS = 6;

  /** From this many zeros between the digits and the point, a number gets an exponent. */
  private static final int PLAIN_PLACES = 15;

  private final double magnitude;

  /** The number is {@code digits / 10^places}, and the digits do not end in a zero. */
  private long digits;

  private int places;

  /** Finds the fewest digits that read back as the same double. Java 17's are sometimes more. */
  private RealText(double magnitude) {
    this.magnitude = magnitude;
    String text = NumberOutput.toString(magnitude, true);
    int mark = text.indexOf('E');
    int end = mark < 0 ? text.length() : mark;
    for (int i = 0; i < end; i++) {
      if (text.charAt(i) == '.') {
        places = end - i - 1;
      } else {
        digits = digits * 10 + (text.charAt(i) - '0');
      }
    }
    places -= mark < 0 ? 0 : Integer.parseInt(text, mark + 1, text.length(), 10);
    trim();
    // The library gives two digits even where one would do, as it does for the very smallest.
    if (magnitude < Double.MIN_NORMAL
        && digits > 9
        && BigDecimal.valueOf((digits + 5) / 10, places - 1).doubleValue() == magnitude) {
      roundTo(places - 1);
    }
  }

  public static String format(double value, boolean single, int scale) {
    AsciiWriter out = new AsciiWriter();
    write(value, single, scale, out);
    return out.text();
  }

  public static void write(double value, boolean single, int scale, AsciiWriter out) {
    double stored = single ? (float) value : value;
    if (!Double.isFinite(stored)) {
      throw new IllegalArgumentException("MySQL has no text for " + stored);
    } else if (Math.copySign(1, stored) < 0) {
      out.symbol('-');
    }
    RealText number = new RealText(Math.abs(stored));
    if (scale < DataType.FLOATING) {
      number.roundTo(scale);
      number.writePlain(scale, out);
      return;
    }
    if (single) {
      number.roundTo(FLOAT_DIGITS - 1 - number.exponent());
    }
    number.writeFloating(out);
  }

  private int exponent() {
    return AsciiWriter.digitCount(digits) - 1 - places;
  }

  private void roundTo(int wanted) {
    if (places - wanted > AsciiWriter.digitCount(digits)) {
      digits = 0;
    } else if (places > wanted) {
      long unit = AsciiWriter.powerOfTen(places - wanted);
      long kept = digits / unit;
      int side = Long.compare(digits % unit, unit / 2);
      if (side == 0) {
        // Only here can the digits that the shortest form leaves out decide.
        side = new BigDecimal(magnitude).compareTo(BigDecimal.valueOf(digits, places));
      }
      digits = kept + (side > 0 ? 1 : side < 0 ? 0 : kept % 2);
      places = wanted;
    }
    trim();
  }

  private void trim() {
    if (digits == 0) {
      places = 0;
    }
    for (; digits != 0 && digits % 10 == 0; digits /= 10) {
      places--;
    }
  }

  private void writeFloating(AsciiWriter out) {
    int exponent = exponent();
    if (exponent >= -PLAIN_PLACES && (exponent < PLAIN_PLACES || places > 0)) {
      writePlain(Math.max(0, places), out);
    } else {
      out.decimal(digits, places + exponent).symbol('e').decimal(exponent, 0);
    }
  }

  private void writePlain(int scale, AsciiWriter out) {
    int shown = Math.max(0, places);
    out.decimal(digits, shown).zeros(shown - places);
    if (shown == 0 && scale > 0) {
      out.symbol('.');
    }
    out.zeros(scale - shown);
  }
}
