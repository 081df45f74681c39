package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** The JSON that MySQL 8 makes of a value. That of 5.7 differs, and 5.6 has none. */
final class MySqlJson {
  private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, "\n".getBytes(US_ASCII));

  private MySqlJson() {}

  static Term of(Expr argument, Scope scope, ServerVersion server) {
    Term value = scope.term(argument);
    DataType type = value.type();
    if (type.name() == SqlType.JSON) {
      return value;
    } else if (isUnstoredTruth(argument, scope)) {
      return written(
          value, (truth, row, json) -> json.addText(Boolean.toString(Logic.isTrue(truth, row))));
    } else if (type.name() == SqlType.BIT) {
      return written(
          value, (bits, row, json) -> json.addText(opaque(type, bytes(bits, row, type))));
    } else if (type.encoding() == Encoding.BYTES && type.name() != SqlType.GEOMETRY) {
      return written(value, (bytes, row, json) -> json.addText(opaque(type, bytes.bytes(row))));
    }
    // Only the server knows the hidden digits of a quotient, and which of MariaDB's texts are JSON.
    boolean ask =
        server.mariadb()
            ? server.hasWindows() && type.encoding() == Encoding.TEXT
            : server.hasJsonType()
                && type.name() == SqlType.DECIMAL
                && value instanceof BackendCall;
    return ask ? askServer(value) : JsonText.of(argument, value, MySqlTypes.TEXT);
  }

  /** The server gives NULL, with a mere warning, for an array longer than a packet. */
  private static Term askServer(Term value) {
    return written(
        value.unstoredForm("IFNULL(CONVERT(JSON_ARRAY({}) USING utf8mb4), '')", MySqlTypes.TEXT),
        (arrays, row, json) -> {
          if (arrays.length(row) == 0) {
            throw new EvaluationException(
                EvaluationException.Reason.LIMIT_EXCEEDED,
                "As JSON, a value of `" + value + "` exceeds max_allowed_packet.");
          }
          json.addText(arrays.heap(), arrays.offset(row) + 1, arrays.length(row) - 2);
        });
  }

  /** The CAST of a floating-point number to JSON, in which 5.7 would show 1.0 as 1. */
  static Optional<Term> cast(Expr expr, Scope scope, ServerVersion server) {
    boolean toJson =
        expr.form() == Expr.Form.FUNCTION
            && expr.name().equals("CAST")
            && castsTo(expr, "JSON")
            && expr.hasWindow()
            && server.hasJsonType();
    return toJson && scope.term(expr.operand(0)).type().encoding() == Encoding.REAL
        ? Optional.of(JsonText.of(expr, scope.term(expr.operand(0)), MySqlTypes.JSON))
        : Optional.empty();
  }

  /** Whether the type of a CAST is this one word. */
  static boolean castsTo(Expr cast, String type) {
    return cast.span().tokens().get(cast.span().to() - 2).is(type);
  }

  /** A condition on columns is stored before the window reads it, and is a mere number then. */
  private static boolean isUnstoredTruth(Expr argument, Scope scope) {
    return DeferredExpressions.isTruth(argument)
        || (scope.isConstant(argument)
            && (argument.bare().form() == Expr.Form.NAME || Conditions.isCondition(argument)));
  }

  private static Term written(Term value, RowWise.Unary write) {
    return LocalCall.of(value, MySqlTypes.TEXT, values -> RowWise.of(values, write));
  }

  private static byte[] bytes(Vector bits, int row, DataType type) {
    byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(bits.wide(row).longValue()).array();
    return Arrays.copyOfRange(all, (int) (Long.SIZE - type.precision()) / Byte.SIZE, Long.BYTES);
  }

  /** Bytes go with the number that their type has in the protocol. */
  private static String opaque(DataType type, byte[] bytes) {
    long length = type.precision();
    int code =
        switch (type.name()) {
          case BIT -> 16;
          case BINARY -> 254;
          case BLOB ->
              length < 1 << 8 ? 249 : length < 1 << 16 ? 252 : length < 1 << 24 ? 250 : 251;
          default -> 15;
        };
    return JsonText.quote("base64:type" + code + ":" + BASE64.encodeToString(bytes));
  }
}
