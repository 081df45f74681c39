package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Term;

/**
 * Bytes that are in the order of MySQL 8's JSON values, and equal where those are: first by kind,
 * then by value. No key begins another, so an array's is that of its elements in a row.
 */
final class JsonKeys {
  /** In ascending order. */
  private enum Tag {
    END,
    NULL,
    NEGATIVE,
    ZERO,
    POSITIVE,
    STRING,
    OBJECT,
    ARRAY,
    FALSE,
    TRUE,
    DATE,
    TIME,
    DATETIME
  }

  /** The server has limited the text already. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser parser;

  private JsonKeys(JsonParser parser) {
    this.parser = parser;
  }

  /**
   * The keys of some JSON values.
   *
   * @param types their JSON_TYPE, since the text shows a date as a string
   * @param sorting whether a shorter array comes first, as in a sort but not in a comparison
   */
  static Term of(Expr expr, Term json, Term types, boolean sorting) {
    RowWise.Binary key =
        (text, type, row, result) -> {
          try (JsonParser parser = JSON.createParser(text.text(row))) {
            parser.nextToken();
            byte[] bytes = new JsonKeys(parser).whole(expr, type.text(row), sorting);
            result.addBlob(bytes, 0, bytes.length);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    return Local.of(
        json, json, types, MySqlTypes.BYTES, (texts, kinds) -> RowWise.of(texts, kinds, key));
  }

  private byte[] whole(Expr expr, String type, boolean sorting) throws IOException {
    return switch (type) {
      case "DATE", "DATETIME" -> tagged(Tag.valueOf(type), string(parser.getText()));
      case "TIMESTAMP" -> tagged(Tag.DATETIME, string(parser.getText()));
      case "TIME" -> tagged(Tag.TIME, number(new BigDecimal(parser.getText().replace(":", ""))));
      case "BLOB", "BIT", "OPAQUE" ->
          throw expr.span()
              .error(
                  Problem.UNSUPPORTED,
                  "Dormer cannot compare the binary strings among the JSON values of `"
                      + expr
                      + "`");
      default -> value(sorting);
    };
  }

  private byte[] value(boolean lengthFirst) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> members(Tag.OBJECT, true);
      case START_ARRAY -> members(Tag.ARRAY, lengthFirst);
      case FIELD_NAME, VALUE_STRING -> tagged(Tag.STRING, string(parser.getText()));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(new BigDecimal(parser.getText()));
      case VALUE_TRUE -> tagged(Tag.TRUE);
      case VALUE_FALSE -> tagged(Tag.FALSE);
      default -> tagged(Tag.NULL);
    };
  }

  /** The server writes the members of equal objects in one order. */
  private byte[] members(Tag tag, boolean lengthFirst) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    int count = 0;
    for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
      members.writeBytes(value(false));
      count++;
    }
    return tagged(tag, integer(lengthFirst ? count : 0), members.toByteArray(), tagged(Tag.END));
  }

  /** UTF-8 has no byte 0xFF, so each can make room for an end that is below them all. */
  private static byte[] string(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    byte[] key = new byte[utf8.length + 1];
    for (int i = 0; i < utf8.length; i++) {
      key[i] = (byte) (utf8[i] + 1);
    }
    return key;
  }

  private static byte[] number(BigDecimal number) {
    if (number.signum() == 0) {
      return tagged(Tag.ZERO);
    }
    BigDecimal magnitude = number.abs().stripTrailingZeros();
    byte[] key =
        tagged(
            number.signum() < 0 ? Tag.NEGATIVE : Tag.POSITIVE,
            integer(magnitude.precision() - magnitude.scale()),
            string(magnitude.unscaledValue().toString()));
    for (int i = 1; number.signum() < 0 && i < key.length; i++) {
      key[i] = (byte) ~key[i];
    }
    return key;
  }

  private static byte[] integer(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(value ^ Integer.MIN_VALUE).array();
  }

  @SuppressWarnings("EnumOrdinal") // The order is the point, and no key outlives its query.
  private static byte[] tagged(Tag tag, byte[]... parts) {
    ByteArrayOutputStream key = new ByteArrayOutputStream();
    key.write(tag.ordinal());
    for (byte[] part : parts) {
      key.writeBytes(part);
    }
    return key.toByteArray();
  }
}
