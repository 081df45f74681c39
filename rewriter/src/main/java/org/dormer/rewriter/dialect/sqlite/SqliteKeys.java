package org.dormer.rewriter.dialect.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.PaddedWeights;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.jspecify.annotations.Nullable;

/** Sort keys by SQLite's three collations. Values that are not text are their own keys. */
final class SqliteKeys implements Keys {
  private static final Set<Kind> TEXT = EnumSet.of(Kind.TEXT);

  private final ColumnProperties properties;
  private final Backend backend;
  private final Map<List<Object>, Term> keys = new HashMap<>();
  private @Nullable Charset encoding;

  SqliteKeys(ColumnProperties properties, Backend backend) {
    this.properties = properties;
    this.backend = backend;
  }

  @Override
  public Term sortKey(Expr expr, Scope scope) {
    return collated(scope.term(expr), properties.collation(List.of(expr), scope), expr);
  }

  @Override
  public Term extremeKey(Expr expr, Scope scope) {
    return sortKey(expr, scope);
  }

  /** The two sides of a comparison, after its affinity and collation. */
  List<Term> compared(Expr left, Expr right, Scope scope) {
    Affinity affinity = properties.affinity(left, scope).against(properties.affinity(right, scope));
    String collation = properties.collation(List.of(left, right), scope);
    return List.of(
        compared(left, affinity, collation, scope), compared(right, affinity, collation, scope));
  }

  Term compared(Expr side, Affinity affinity, String collation, Scope scope) {
    return collated(
        LocalCall.of(scope.term(side), DataType.DYNAMIC, affinity::apply), collation, side);
  }

  Term collated(Term values, String collation, Expr where) {
    return keys.computeIfAbsent(
        List.of(values, collation),
        unknown ->
            switch (collation) {
              case ColumnProperties.BINARY ->
                  storesUtf8() ? values : converted(values, this::encode);
              case "NOCASE" -> converted(values, SqliteKeys::lowerCase).asKeyOf(values, collation);
              case "RTRIM" -> converted(values, PaddedWeights::dropLastSpaces);
              default ->
                  throw where
                      .span()
                      .error(
                          Problem.UNSUPPORTED,
                          "Dormer cannot compare `" + where + "` by the collation " + collation,
                          "It knows BINARY, NOCASE and RTRIM.");
            });
  }

  private static LocalCall converted(Term values, RowWise.Unary conversion) {
    return LocalCall.of(
        values, DataType.DYNAMIC, text -> RowWise.converting(text, TEXT, conversion));
  }

  /** BINARY compares the bytes of the database's own encoding. */
  boolean storesUtf8() {
    return encoding().equals(UTF_8);
  }

  private Charset encoding() {
    if (encoding == null) {
      encoding =
          switch (backend.inspect(
              Sql.of("SELECT hex('a')"),
              List.of(DataType.DYNAMIC),
              rows -> requireNonNull(rows.next()).column(0).text(0))) {
            case "6100" -> StandardCharsets.UTF_16LE;
            case "0061" -> StandardCharsets.UTF_16BE;
            default -> UTF_8;
          };
    }
    return encoding;
  }

  private void encode(Vector text, int row, Vector keys) {
    byte[] key = text.text(row).getBytes(encoding());
    keys.addText(key, 0, key.length);
  }

  /** NOCASE folds ASCII letters only, and reads no further than a NUL. */
  private static void lowerCase(Vector text, int row, Vector keys) {
    byte[] key = text.bytes(row);
    boolean ended = false;
    for (int i = 0; i < key.length; i++) {
      ended |= key[i] == 0;
      if (ended) {
        key[i] = 0;
      } else if (key[i] >= 'A' && key[i] <= 'Z') {
        key[i] = (byte) (key[i] - 'A' + 'a');
      }
    }
    keys.addText(key, 0, key.length);
  }
}
