package org.dormer.rewriter.dialect.mysql;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Ascii;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;

/** How a collation compares {@link Ascii} texts, from the server's own weight of each character. */
final class AsciiCollation {
  /** The collations of one level in which no ASCII character is ignored, or joins with another. */
  private static final Pattern CHARACTER_BY_CHARACTER =
      Pattern.compile(
          "latin1_swedish_ci|(utf8|utf8mb[34]|latin1|ascii)_"
              + "((nopad_|0900_)?bin|(general|unicode|unicode_520|0900_ai|uca1400_ai)(_nopad)?_ci)");

  private static final int CHARACTERS = Ascii.LAST - Ascii.FIRST + 1;

  private final byte[] weights;
  private final int width;
  private final boolean pads;

  /** The weight of each character as a number. */
  private final int[] ranks = new int[Ascii.LAST + 1];

  private AsciiCollation(byte[] weights, boolean pads) {
    this.weights = weights;
    this.width = weights.length / CHARACTERS;
    this.pads = pads;
    for (int i = 0; i < weights.length; i++) {
      int character = Ascii.FIRST + i / width;
      ranks[character] = ranks[character] << Byte.SIZE | Byte.toUnsignedInt(weights[i]);
    }
  }

  /** Empty for a collation that is more than a table. */
  static Optional<AsciiCollation> learn(Collations.Collation collation, Backend backend) {
    String padding = collation.padding();
    if (padding == null || !CHARACTER_BY_CHARACTER.matcher(collation.name()).matches()) {
      return Optional.empty();
    }
    StringBuilder all = new StringBuilder();
    IntStream.rangeClosed(Ascii.FIRST, Ascii.LAST)
        .forEach(each -> all.append(Integer.toHexString(each)));
    Sql weights =
        Sql.concat(
            "WEIGHT_STRING(_",
            collation.charset(),
            " x'",
            all,
            "' COLLATE ",
            Names.quote(collation.name()),
            ")");
    byte[] table = Probes.value(backend, weights, MySqlTypes.BYTES).bytes(0);
    return table.length % CHARACTERS == 0 && table.length / CHARACTERS < Integer.BYTES
        ? Optional.of(new AsciiCollation(table, !padding.isEmpty()))
        : Optional.empty();
  }

  int weight(int character) {
    return ranks[character];
  }

  int compare(Vector left, Vector right, int row) {
    byte[] a = left.heap();
    byte[] b = right.heap();
    int atA = left.offset(row);
    int atB = right.offset(row);
    int lengthA = left.length(row);
    int lengthB = right.length(row);
    int length = pads ? Math.max(lengthA, lengthB) : Math.min(lengthA, lengthB);
    for (int i = 0; i < length; i++) {
      int order = ranks[i < lengthA ? a[atA + i] : ' '] - ranks[i < lengthB ? b[atB + i] : ' '];
      if (order != 0) {
        return order;
      }
    }
    return pads ? 0 : lengthA - lengthB;
  }

  /** WEIGHT_STRING, as a {@link Partial}. */
  boolean weightString(Vector[] operands, int row, Vector result) {
    Vector texts = operands[0];
    if (!Ascii.isPrintable(texts, row)) {
      return false;
    }
    byte[] text = texts.heap();
    byte[] key = new byte[texts.length(row) * width];
    for (int at = texts.offset(row), filled = 0; filled < key.length; at++) {
      for (int i = 0; i < width; i++) {
        key[filled++] = weights[(text[at] - Ascii.FIRST) * width + i];
      }
    }
    result.addBlob(key, 0, key.length);
    return true;
  }
}
