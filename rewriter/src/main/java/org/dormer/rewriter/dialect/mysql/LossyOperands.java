package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Set;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;

/**
 * Finds the operands that no uploaded form would stand for exactly. The expression around one is
 * computed in its table, or else by Dormer.
 */
record LossyOperands(MySqlScalars scalars) {
  /** Those that matter for an operand which {@link #needsTable}. */
  private static final Set<String> KEEP_NULL =
      Grammar.words("FIND_IN_SET CONCAT SUBSTRING_INDEX HEX CAST ROUND + - * / | & = <> < <= > >=");

  boolean needsTable(List<Expr> path, Scope scope) {
    DataType type = scope.term(path.get(path.size() - 1)).type();
    // The table computes the rows that a filter drops too, and those must not fail a write.
    if (scalars.isStrict()) {
      return false;
    } else if (type.name() == SqlType.BINARY || type.name() == SqlType.BLOB) {
      // JSON records the type of the column that bytes come from.
      return Set.of("JSON_ARRAY", "JSON_OBJECT").contains(path.get(path.size() - 2).name());
    } else if (losesItsType(path, type) && path.get(0).find(LossyOperands::mayFail).isEmpty()) {
      // Dormer would compute such a part itself, and its decimals would not be uploaded with it.
      return !MySqlTypes.isShownRounded(type) || scalars.unrounded(path.get(0), scope).isEmpty();
    }
    return (MySqlTypes.needsTable(type) || type.name() == SqlType.YEAR)
        && !OperandUsage.isExact(path, type, scope);
  }

  /** Whether it shows that a value is uploaded as a DATETIME, a BIGINT or a plain number. */
  private static boolean losesItsType(List<Expr> path, DataType type) {
    boolean chosen = Branches.isWithinResult(path);
    return switch (type.name()) {
      case YEAR -> path.get(path.size() - 2).isComparison();
      case TIMESTAMP -> chosen;
      case TINYINT, SMALLINT, MEDIUMINT, INT -> chosen && type.unsigned();
      default -> chosen && MySqlTypes.needsTable(type);
    };
  }

  private static boolean mayFail(Expr part) {
    return part.readsJson()
        || (Set.of("+", "-", "*", "DIV").contains(part.name())
            && part.operands().stream().noneMatch(side -> side.form() == Expr.Form.INTERVAL));
  }

  static boolean keepsNull(List<Expr> path) {
    return path.subList(0, path.size() - 1).stream()
        .allMatch(
            reader -> reader.form() == Expr.Form.PARENTHESES || KEEP_NULL.contains(reader.name()));
  }

  boolean isComputedFirst(List<Expr> path, Scope scope) {
    return DeferredExpressions.isStoredBesideAggregate(path)
        || showsRounded(path, scope)
        || isTypedByWidth(path, scope);
  }

  /** The type of these follows from the digits and the sign that their operands' types have. */
  private boolean isTypedByWidth(List<Expr> path, Scope scope) {
    Expr part = path.get(path.size() - 1);
    return (MySqlFunctions.TO_WHOLE.contains(part.name()) || part.name().equals("DIV"))
        && !scalars.isStrict()
        && !Branches.isWithinResult(path)
        && path.stream().noneMatch(outer -> Set.of("AND", "OR").contains(outer.name()))
        && !scope.isConstant(part)
        && scalars.unrounded(part, scope).isPresent();
  }

  /** Uploaded, a FLOAT(7, 2) would lose the decimals that its products are shown with. */
  private boolean showsRounded(List<Expr> path, Scope scope) {
    Expr part = path.get(path.size() - 1);
    return readsRounded(part, scope)
        && scalars
            .unrounded(part, scope)
            .filter(
                number ->
                    MySqlTypes.isShownRounded(number.shown())
                        && OperandUsage.of(path, number.shown(), scope) == OperandUsage.TEXT)
            .isPresent();
  }

  private static boolean readsRounded(Expr expr, Scope scope) {
    return scope
        .stored(expr)
        .map(leaf -> MySqlTypes.isShownRounded(leaf.type()))
        .orElseGet(
            () -> expr.operands().stream().anyMatch(operand -> readsRounded(operand, scope)));
  }
}
