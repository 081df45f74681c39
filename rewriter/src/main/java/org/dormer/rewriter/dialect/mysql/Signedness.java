package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.term.Term;

/**
 * MySQL 5 calls a choice among signed and unsigned integers signed, in no more bits than its widest
 * branch has, and the greatest values then wrap around. It computes with the right ones, and stores
 * them.
 */
final class Signedness {
  /** The width of twenty digits and a sign. */
  private static final int BEYOND_SIGNED = 21;

  private static final Pattern CHOICE =
      Pattern.compile("\\b(CASE|IF|IFNULL|COALESCE)\\b", Pattern.CASE_INSENSITIVE);

  private Signedness() {}

  /**
   * A type that holds all the values of an expression.
   *
   * @param from its tables, among which a merged subquery may make the choice
   * @param computed asks for the type that the server computes with
   */
  static DataType type(Expr written, Sql from, DataType reported, Supplier<DataType> computed) {
    Expr expr = written.bare();
    if (!MySqlTypes.isInteger(reported) || MySqlTypes.isUnsignedInteger(reported)) {
      return reported;
    } else if (reported.name() != SqlType.BIGINT) {
      return choosesAmongSeveral(expr)
          ? MySqlTypes.integer(reported.precision(), false).withNullable(reported.nullable())
          : reported;
    }
    boolean chooses =
        switch (expr.form()) {
          case NAME -> CHOICE.matcher(from.text()).find();
          case OPAQUE -> CHOICE.matcher(expr.span().text()).find();
          default -> choosesAmongSeveral(expr) && !isExtreme(expr);
        };
    return chooses
            && reported.precision() >= BEYOND_SIGNED
            && computed.get().name() == SqlType.DECIMAL
        ? MySqlTypes.decimal(BEYOND_SIGNED - 1, 0).withNullable(reported.nullable())
        : reported;
  }

  /** Whether this is a GREATEST or LEAST that is right only when it is read as a DECIMAL. */
  static boolean mayWrapAround(Expr expr, DataType reported) {
    return isExtreme(expr.bare()) && reported.name() == SqlType.BIGINT && !reported.unsigned();
  }

  /**
   * Whether the unsigned results are narrow columns, which only became BIGINT to be handed back.
   */
  static boolean fitsSigned(Expr choice, List<Term> inputs) {
    List<DataType> unsigned =
        inputs.stream().map(Term::type).filter(MySqlTypes::isUnsignedInteger).toList();
    return !unsigned.isEmpty()
        && unsigned.stream()
            .noneMatch(type -> type.name() == SqlType.BIGINT || type.name() == SqlType.BIT)
        && Branches.results(choice.bare())
            .noneMatch(
                result -> result.contains(Form.OPERATOR) || result.span().mentions("UNSIGNED"));
  }

  private static boolean choosesAmongSeveral(Expr expr) {
    return Branches.results(expr).filter(result -> result.form() != Form.NULL).count() > 1
        && Branches.results(expr).anyMatch(result -> result.form() != Form.NUMBER);
  }

  private static boolean isExtreme(Expr expr) {
    return expr.form() == Form.FUNCTION
        && (expr.name().equals("GREATEST") || expr.name().equals("LEAST"));
  }
}
