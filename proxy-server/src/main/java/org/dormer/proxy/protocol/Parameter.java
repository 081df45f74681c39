package org.dormer.proxy.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.net.ProtocolException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.dormer.driver.mysql.ParameterLiterals;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code ?}, as a client sent it.
 *
 * @param type the type's code, and in the next byte the flag for unsigned
 * @param bytes without their length; null for NULL
 */
@SuppressWarnings("ArrayRecordComponent")
public record Parameter(int type, byte @Nullable [] bytes) {
  private static final int OLD_DECIMAL = 0;
  private static final int TINY = 1;
  private static final int SHORT = 2;
  private static final int LONG = 3;
  private static final int FLOAT = 4;
  private static final int DOUBLE = 5;
  private static final int NULL_TYPE = 6;
  private static final int TIMESTAMP = 7;
  private static final int LONGLONG = 8;
  private static final int DATE = 10;
  private static final int TIME = 11;
  private static final int DATETIME = 12;
  private static final int DECIMAL = 246;
  private static final int TINY_BLOB = 249;
  private static final int MEDIUM_BLOB = 250;
  private static final int LONG_BLOB = 251;
  private static final int BLOB = 252;
  private static final int UNSIGNED = 0x8000;

  private static final int MAX_DECIMAL_DIGITS = 81;

  /** VARCHAR, VAR_STRING and STRING. */
  private static final Set<Integer> STRINGS = Set.of(15, 253, 254);

  public static final Parameter NULL = new Parameter(NULL_TYPE, null);

  static Parameter read(int type, PacketParser in) throws ProtocolException {
    if ((type & 0xff) == NULL_TYPE) {
      return NULL;
    }
    return new Parameter(type, width(type) > 0 ? in.raw(width(type)) : in.sized());
  }

  /** A value that was sent ahead in pieces, and so is a string whatever its type says. */
  static Parameter ofLongData(int type, byte[] bytes) {
    return new Parameter((type & 0xff) >= TINY_BLOB ? type : BLOB, bytes);
  }

  /** The COM_STMT_EXECUTE that runs a statement with these values and no cursor. */
  public static byte[] execute(int statement, List<Parameter> parameters) {
    PayloadWriter out =
        CommandCode.EXECUTE.begin().integer(statement, 4).integer(0, 1).integer(1, 4);
    if (parameters.isEmpty()) {
      return out.toBytes();
    }
    byte[] nulls = new byte[(parameters.size() + 7) / 8];
    for (int i = 0; i < parameters.size(); i++) {
      nulls[i / 8] |= (byte) (parameters.get(i).bytes == null ? 1 << (i % 8) : 0);
    }
    out.raw(nulls).integer(1, 1);
    parameters.forEach(parameter -> out.integer(parameter.type, 2));
    for (Parameter parameter : parameters) {
      byte[] value = parameter.bytes;
      if (value != null && width(parameter.type) > 0) {
        out.raw(value);
      } else if (value != null) {
        out.sized(value);
      }
    }
    return out.toBytes();
  }

  /**
   * The value as a Long, BigDecimal, Float, Double, byte[] or String. Dates and times are strings,
   * as MySQL prints them. A string that is no valid text is a byte[], since many clients send
   * binary data that way.
   */
  public @Nullable Object value(CharacterSet text) throws ProtocolException {
    byte[] value = bytes;
    if (value == null) {
      return null;
    }
    PacketParser in = new PacketParser(value);
    return switch (type & 0xff) {
      case TINY, SHORT, LONG, LONGLONG -> integer(in.integer(value.length), value.length);
      case FLOAT -> Float.intBitsToFloat((int) in.integer(4));
      case DOUBLE -> Double.longBitsToDouble(in.integer(8));
      case OLD_DECIMAL, DECIMAL -> decimal(new String(value, US_ASCII));
      case DATE -> date(in);
      case DATETIME, TIMESTAMP -> date(in) + " " + clock(0, in);
      case TIME -> (next(in, 1) == 0 ? "" : "-") + clock(next(in, 4), in);
      case TINY_BLOB, MEDIUM_BLOB, LONG_BLOB, BLOB -> value;
      default -> {
        String decoded = text.decode(value);
        boolean valid =
            decoded.codePoints().noneMatch(code -> Character.getType(code) == Character.SURROGATE);
        yield valid ? decoded : value;
      }
    };
  }

  /** A literal of the same type and value; empty if there is none, as for NaN. */
  public Optional<String> literal(CharacterSet text, boolean backslashEscapes) {
    Object value;
    try {
      value = value(text);
    } catch (ProtocolException malformed) {
      return Optional.empty();
    }
    if (value instanceof byte[] binary) {
      return Optional.of("_binary X'" + HexFormat.of().formatHex(binary) + "'");
    } else if (value instanceof String string) {
      String escaped = backslashEscapes ? string.replace("\\", "\\\\") : string;
      return Optional.of(keyword() + "'" + escaped.replace("'", "''") + "'");
    } else if (value instanceof Float || value instanceof Double) {
      return ParameterLiterals.ofDouble(((Number) value).doubleValue());
    } else if (value instanceof BigDecimal exact) {
      return Optional.of(exact)
          .filter(number -> Math.abs((long) number.scale()) <= MAX_DECIMAL_DIGITS)
          .map(BigDecimal::toPlainString);
    }
    return Optional.of(value == null ? "NULL" : value.toString());
  }

  private String keyword() {
    return switch (type & 0xff) {
      case DATE -> "DATE ";
      case TIME -> "TIME ";
      case DATETIME, TIMESTAMP -> "TIMESTAMP ";
      default -> "";
    };
  }

  /** The same value in another character set; empty if that lacks one of its characters. */
  public Optional<Parameter> recoded(CharacterSet from, CharacterSet to) {
    if (bytes == null || !STRINGS.contains(type & 0xff)) {
      return Optional.of(this);
    }
    String text = from.decode(bytes);
    byte[] recoded = to.encode(text);
    return to.decode(recoded).equals(text)
        ? Optional.of(new Parameter(type, recoded))
        : Optional.empty();
  }

  private Object integer(long bits, int width) {
    if ((type & UNSIGNED) == 0) {
      int unused = Long.SIZE - Byte.SIZE * width;
      return bits << unused >> unused;
    }
    return bits < 0 ? new BigDecimal(Long.toUnsignedString(bits)) : (Object) bits;
  }

  private static BigDecimal decimal(String digits) throws ProtocolException {
    try {
      return new BigDecimal(digits);
    } catch (NumberFormatException e) {
      throw new ProtocolException("A DECIMAL parameter is not a number");
    }
  }

  private static String date(PacketParser in) throws ProtocolException {
    return String.format(Locale.ROOT, "%04d-%02d-%02d", next(in, 2), next(in, 1), next(in, 1));
  }

  private static String clock(long days, PacketParser in) throws ProtocolException {
    String whole =
        String.format(
            Locale.ROOT, "%02d:%02d:%02d", 24 * days + next(in, 1), next(in, 1), next(in, 1));
    long micros = next(in, 4);
    return micros == 0 ? whole : String.format(Locale.ROOT, "%s.%06d", whole, micros);
  }

  /** The fields at the end of a date or time are left out if they are zero. */
  private static long next(PacketParser in, int width) throws ProtocolException {
    return in.hasMore() ? in.integer(width) : 0;
  }

  /** Zero if a value states its length, as servers expect even of MEDIUMINT and YEAR. */
  private static int width(int type) {
    return switch (type & 0xff) {
      case TINY -> 1;
      case SHORT -> 2;
      case LONG, FLOAT -> 4;
      case LONGLONG, DOUBLE -> 8;
      default -> 0;
    };
  }
}
