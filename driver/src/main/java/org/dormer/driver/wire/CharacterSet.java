package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The character sets of MySQL that Java has too.
 *
 * <p>A statement may hold any bytes, so decoding loses none: a byte that is no character becomes a
 * lone surrogate, which encoding turns back into that byte.
 */
public enum CharacterSet {
  ASCII("US-ASCII", 1, "11 65"),
  BIG5("Big5", 2, "1 84"),
  BINARY("UTF-8", 1, "63"),
  CP1250("windows-1250", 1, "26 34 44 66 99"),
  CP1251("windows-1251", 1, "51 14 23 50 52"),
  CP1256("windows-1256", 1, "57 67"),
  CP1257("windows-1257", 1, "59 29 58"),
  CP850("IBM850", 1, "4 80"),
  CP852("IBM852", 1, "40 81"),
  CP866("IBM866", 1, "36 68"),
  CP932("windows-31j", 2, "95 96"),
  EUCJPMS("x-eucJP-Open", 3, "97 98"),
  EUCKR("x-windows-949", 2, "19 85"),
  GB18030("GB18030", 4, "248-250"),
  GB2312("GB2312", 2, "24 86"),
  GBK("GBK", 2, "28 87"),
  GREEK("ISO-8859-7", 1, "25 70"),
  HEBREW("ISO-8859-8", 1, "16 71"),
  KOI8R("KOI8-R", 1, "7 74"),
  KOI8U("KOI8-U", 1, "22 75"),
  LATIN1("windows-1252", 1, "8 5 15 31 47-49 94"),
  LATIN2("ISO-8859-2", 1, "9 2 21 27 77"),
  LATIN5("ISO-8859-9", 1, "30 78"),
  LATIN7("ISO-8859-13", 1, "41 20 42 79"),
  MACCE("x-MacCentralEurope", 1, "38 43"),
  MACROMAN("x-MacRoman", 1, "39 53"),
  SJIS("Shift_JIS", 2, "13 88"),
  TIS620("TIS-620", 1, "18 89"),
  UCS2("UTF-16BE", 2, "35 90 128-151 159 640-642 2560-2815"),
  UJIS("EUC-JP", 3, "12 91"),
  UTF16("UTF-16BE", 4, "54 55 101-124 672-674 2816-3071"),
  UTF16LE("UTF-16LE", 4, "56 62"),
  UTF32("UTF-32BE", 4, "60 61 160-183 736-738 3072-3327"),
  UTF8MB3("UTF-8", 3, "33 76 83 192-215 223 576-578 2048-2303"),
  UTF8MB4("UTF-8", 4, "45 46 224-247 255-323 608-610 2304-2559");

  private static final char ESCAPE = 0xdc00;

  /** MariaDB numbers the NO PAD form of a collation this much higher. */
  private static final int NO_PAD = 1024;

  private static final Map<Integer, CharacterSet> BY_COLLATION = new HashMap<>();

  static {
    for (CharacterSet set : values()) {
      numbers(set.collations).forEach(collation -> BY_COLLATION.put(collation, set));
    }
  }

  private final String javaName;
  private final int widest;

  /** Numbers and ranges, the default first. */
  private final String collations;

  CharacterSet(String javaName, int widest, String collations) {
    this.javaName = javaName;
    this.widest = widest;
    this.collations = collations;
  }

  private static IntStream numbers(String ranges) {
    return Arrays.stream(ranges.split(" "))
        .map(range -> range.split("-"))
        .flatMapToInt(
            ends ->
                IntStream.rangeClosed(
                    Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])));
  }

  public static Optional<CharacterSet> named(String name) {
    String full = name.equalsIgnoreCase("utf8") ? "utf8mb3" : name;
    return Arrays.stream(values()).filter(set -> set.name().equalsIgnoreCase(full)).findAny();
  }

  public static Optional<CharacterSet> ofCollation(int collation) {
    return Optional.ofNullable(
        BY_COLLATION.get(collation / NO_PAD == 1 ? collation - NO_PAD : collation));
  }

  /** Like a server, takes its own default for a collation that it does not know. */
  public static CharacterSet ofLogin(int collation) {
    return ofCollation(collation).orElse(UTF8MB4);
  }

  public int defaultCollation() {
    return numbers(collations).findFirst().orElseThrow();
  }

  /** The most bytes that one character takes. */
  public int widest() {
    return widest;
  }

  public Charset charset() {
    return Charset.forName(javaName);
  }

  /** For the values of a column. */
  public TextCodec codec() {
    return this == UTF8MB3 ? TextCodec.BASIC_PLANE : new TextCodec(charset());
  }

  /** Decodes a statement or a name. */
  public String decode(byte[] bytes) {
    Charset charset = charset();
    StringBuilder text = new StringBuilder(bytes.length);
    for (int i = 0; i < bytes.length; ) {
      if (bytes[i] >= 0) {
        text.append((char) bytes[i++]);
        continue;
      }
      byte[] encoded = Arrays.copyOfRange(bytes, i, i + characterLength(bytes, i));
      String character = new String(encoded, charset);
      if (character.charAt(0) >= 0x80 && Arrays.equals(character.getBytes(charset), encoded)) {
        text.append(character);
      } else {
        for (byte each : encoded) {
          text.append((char) (ESCAPE | (each & 0xff)));
        }
      }
      i += encoded.length;
    }
    return text.toString();
  }

  /** Encodes a statement, a name or a message. A character that this set lacks becomes "?". */
  public byte[] encode(String text) {
    Charset charset = charset();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    int done = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if ((text.charAt(i) & 0xff00) == ESCAPE) {
        bytes.writeBytes(text.substring(done, i).getBytes(charset));
        bytes.write(text.charAt(i));
        done = i + 1;
      }
    }
    bytes.writeBytes(text.substring(done).getBytes(charset));
    return bytes.toByteArray();
  }

  /**
   * A statement as a lexer needs it, with one character for each byte. The second byte of a
   * character, which in some sets can be that of a backslash, is made to look like a letter.
   */
  public String maskMultibyte(byte[] bytes) {
    byte[] maskMultibyte = bytes.clone();
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] < 0) {
        int length = characterLength(bytes, i);
        Arrays.fill(maskMultibyte, i, i + length, (byte) 0xe0);
        i += length - 1;
      }
    }
    return new String(maskMultibyte, ISO_8859_1);
  }

  /** How many bytes the server's lexer takes together, at one that is not ASCII. */
  private int characterLength(byte[] bytes, int at) {
    int lead = bytes[at] & 0xff;
    int next = at + 1 < bytes.length ? bytes[at + 1] & 0xff : 0;
    boolean lowTrail = within(next, 0x40, 0x7e);
    return switch (this) {
      case UTF8MB3, UTF8MB4, BINARY -> run(bytes, at, lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2);
      case UJIS, EUCJPMS, GB2312 -> run(bytes, at, lead == 0x8f ? 3 : 2);
      case EUCKR -> Character.isLetter(next) || next > 0x80 ? 2 : 1;
      case BIG5 -> within(lead, 0xa1, 0xf9) && (lowTrail || within(next, 0xa1, 0xfe)) ? 2 : 1;
      case SJIS, CP932 ->
          (within(lead, 0x81, 0x9f) || within(lead, 0xe0, 0xfc))
                  && (lowTrail || within(next, 0x80, 0xfc))
              ? 2
              : 1;
      case GBK, GB18030 -> {
        boolean four =
            this == GB18030
                && within(next, '0', '9')
                && at + 3 < bytes.length
                && within(bytes[at + 2] & 0xff, 0x81, 0xfe)
                && within(bytes[at + 3], '0', '9');
        yield !within(lead, 0x81, 0xfe)
            ? 1
            : four ? 4 : lowTrail || within(next, 0x80, 0xfe) ? 2 : 1;
      }
      default -> 1;
    };
  }

  /** The given length if that many bytes follow and none is ASCII, or else one. */
  private static int run(byte[] bytes, int at, int length) {
    for (int i = at; i < at + length; i++) {
      if (i == bytes.length || bytes[i] >= 0) {
        return 1;
      }
    }
    return length;
  }

  private static boolean within(int value, int low, int high) {
    return value >= low && value <= high;
  }
}
