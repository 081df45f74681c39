package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;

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
    DATETIME,
    OPAQUE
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

  /**
   * What the text of a value does not tell, since it shows dates, times and bytes as strings: its
   * type, and then the paths of the true strings that are as long as a date.
   */
  static final String STRINGS =
      "CONVERT(CONCAT(JSON_TYPE({}), IFNULL(JSON_SEARCH({}, 'all', '__________%'), '')) USING binary)";

  private static final Pattern LEG =
      Pattern.compile("\\[(\\d++)]|\\.(\"(?:[^\"\\\\]++|\\\\.)*+\"|[^.\\[]*+)");
  private static final Pattern OPAQUE = Pattern.compile("(?s)base64:type(\\d++):(.*)");

  private final JsonParser parser;
  private final Predicate<JsonPointer> isString;

  private JsonKeys(JsonParser parser, Predicate<JsonPointer> isString) {
    this.parser = parser;
    this.isString = isString;
  }

  /**
   * The keys of some JSON values.
   *
   * @param strings their {@link #STRINGS}; empty where JSON is mere text
   * @param sorting whether a shorter array comes first, as in a sort but not in a comparison
   */
  static Term of(Term json, Optional<Term> strings, boolean sorting) {
    RowWise.Binary key =
        (text, found, row, result) -> {
          try (JsonParser parser = JSON.createParser(text.text(row))) {
            Predicate<JsonPointer> isString =
                strings.isPresent() ? paths(found.text(row))::contains : path -> true;
            parser.nextToken();
            byte[] bytes = new JsonKeys(parser, isString).value(sorting);
            result.addBlob(bytes, 0, bytes.length);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    return LocalCall.of(
        json,
        json,
        strings.orElse(json),
        MySqlTypes.BYTES,
        (texts, found) -> RowWise.of(texts, found, key));
  }

  private static Set<JsonPointer> paths(String strings) throws IOException {
    Set<JsonPointer> paths = new HashSet<>();
    for (Matcher tokens = JsonTokens.TOKEN.matcher(strings); tokens.find(); ) {
      if (tokens.group().startsWith("\"")) {
        JsonPointer path = JsonPointer.empty();
        for (Matcher legs = LEG.matcher(unquoted(tokens.group())); legs.find(); ) {
          String leg = legs.group(1) == null ? unquoted(legs.group(2)) : legs.group(1);
          path = JsonPointer.compile(path + "/" + leg.replace("~", "~0").replace("/", "~1"));
        }
        paths.add(path);
      }
    }
    return paths;
  }

  private static String unquoted(String name) throws IOException {
    if (!name.startsWith("\"")) {
      return name;
    }
    try (JsonParser parser = JSON.createParser(name)) {
      return parser.nextTextValue();
    }
  }

  private byte[] value(boolean lengthFirst) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> members(Tag.OBJECT, true);
      case START_ARRAY -> members(Tag.ARRAY, lengthFirst);
      case FIELD_NAME -> tagged(Tag.STRING, string(parser.getText()));
      case VALUE_STRING -> quoted(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(new BigDecimal(parser.getText()));
      case VALUE_TRUE -> tagged(Tag.TRUE);
      case VALUE_FALSE -> tagged(Tag.FALSE);
      default -> tagged(Tag.NULL);
    };
  }

  private byte[] quoted(String text) {
    if (!JsonLiterals.isAmbiguous(JsonText.quote(text))
        || isString.test(parser.getParsingContext().pathAsPointer())) {
      return tagged(Tag.STRING, string(text));
    }
    Matcher opaque = OPAQUE.matcher(text);
    if (opaque.matches()) {
      String bytes = HexFormat.of().formatHex(Base64.getMimeDecoder().decode(opaque.group(2)));
      return tagged(Tag.OPAQUE, integer(Integer.parseInt(opaque.group(1))), string(bytes));
    } else if (text.lastIndexOf('-') <= 0) {
      return tagged(Tag.TIME, number(new BigDecimal(text.replace(":", ""))));
    }
    return tagged(text.contains(" ") ? Tag.DATETIME : Tag.DATE, string(text));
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
