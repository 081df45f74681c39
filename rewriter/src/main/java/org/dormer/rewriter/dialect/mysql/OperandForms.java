package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.UploadRules.Operand;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/**
 * Chooses the form in which an operand is uploaded. No SQL can make a FLOAT, an ENUM, a BIT or a
 * ZEROFILL value without a table, so such an operand goes as the number or the text that its
 * expression would read from it.
 */
record OperandForms(SessionVariables variables, MySqlScalars scalars) {
  private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  Operand of(List<Expr> path, Scope scope) {
    Expr expr = path.get(path.size() - 1);
    Term term = scope.term(expr);
    DataType type = term.type();
    boolean members = type.name() == SqlType.ENUM || type.name() == SqlType.SET;
    if (type.name() == SqlType.TIME && (expr.hasWindow() || expr.contains(Expr.Form.AGGREGATE))) {
      // MySQL reads a string as a time only beside a column, which such a result is not.
      return within("CAST(", term, " AS " + InlineColumn.castTarget(type) + ")");
    } else if (type.name() == SqlType.JSON
        && variables.server().mariadb()
        && path.stream().anyMatch(outer -> outer != expr && outer.name().startsWith("JSON"))) {
      // MariaDB takes text for JSON, and not for a string, only if a JSON function gives it.
      return within("JSON_QUERY(", term, ", '$')");
    } else if (type.name() == SqlType.DECIMAL
        && !type.zerofill()
        && type.scale() >= variables.divisionDigits()) {
      Numeric number = scalars.read(term, scope);
      return number.scale() > type.scale() ? quotient(number) : Operand.plain(term);
    } else if (type.name() != SqlType.BIT
        && picked(term).type().name() == SqlType.BIT
        && !expr.span().calls(Set.of("LAG", "LEAD")::contains)
        && OperandUsage.of(path, type, scope) == OperandUsage.TEXT) {
      // The BIT that any other window picks shows its digits, but as a binary string.
      return within("CAST(", term, " AS BINARY)");
    } else if (picked(term).type().name() == SqlType.YEAR
        && OperandUsage.comparedWithDate(path, scope).isPresent()) {
      // Beside a date, a year is the day before its first, which as a number ends in zeros.
      String zeros =
          OperandUsage.comparedWithDate(path, scope).orElseThrow() == SqlType.DATE
              ? "0000"
              : "0000000000";
      return within("(", term, " * 1" + zeros + ")");
    } else if (type.name() == SqlType.BIGINT
        && !type.zerofill()
        && variables.server().roundsBesideBigint()
        && path.stream().anyMatch(Expr::isComparison)) {
      return within("(", term, " + 0)");
    } else if (type.encoding() == Encoding.REAL
        && MySqlFunctions.TO_WHOLE.contains(expr.bare().name())
        && path.get(Math.max(0, path.size() - 2)).form() == Expr.Form.INTERVAL) {
      // If seconds may have a fraction, the result has one too, and MySQL 5.7 takes NULL for 0.
      return within("ROUND(", term, ")");
    } else if (!MySqlTypes.needsTable(type)) {
      return Operand.plain(term);
    } else if ((type.name() == SqlType.DOUBLE || givesSecondsTheirDigits(path, type))
        && !type.zerofill()
        && picked(term).tableColumn().isPresent()
        && !variables.server().isMySql8()) {
      // Before MySQL 8, ROUND gives a DOUBLE with just so many decimals.
      return within("ROUND(", term, ", " + type.scale() + ")");
    }
    return switch (OperandUsage.of(path, type, scope)) {
      case NUMBER -> Operand.plain(members ? term.form("{} + 0e0", MySqlTypes.DOUBLE) : term);
      case TEXT -> members ? Operand.plain(term) : text(term);
      case UNKNOWN -> {
        if (type.name() == SqlType.YEAR) {
          yield Operand.plain(term);
        }
        throw expr.span()
            .error(
                Problem.UNSUPPORTED,
                "`"
                    + expr
                    + "` is "
                    + type.name()
                    + (type.zerofill() ? " ZEROFILL" : "")
                    + ", and Dormer cannot tell whether the expression around it reads its number"
                    + " or its text",
                "Add 0 to it, or CAST it AS CHAR.");
      }
    };
  }

  private static Operand within(String before, Term term, String after) {
    return new Operand(term, name -> Sql.concat(before, name, after));
  }

  /** Whether a FLOAT(M, D) is made a time, which has D digits of a second. */
  private static boolean givesSecondsTheirDigits(List<Expr> path, DataType type) {
    return type.name() == SqlType.FLOAT
        && type.scale() < DataType.FLOATING
        && Set.of("FROM_UNIXTIME", "SEC_TO_TIME")
            .contains(path.get(Math.max(0, path.size() - 2)).name());
  }

  /** The term whose values a window picks, or this one. A YEAR still compares as one then. */
  private static Term picked(Term term) {
    return term instanceof OverCall window
        ? window.source().map(OperandForms::picked).orElse(term)
        : term;
  }

  /**
   * Only a division gives a number more digits than its type shows. So the digits go as an integer,
   * over a power of ten whose zeros after the point make the server keep them all.
   */
  private static Operand quotient(Numeric number) {
    String zeros = "0".repeat(number.scale());
    String divisor =
        "1" + zeros + "." + zeros.substring(Math.min(zeros.length(), MySqlArithmetic.WORD));
    String shown = "0." + "0".repeat(number.shown().scale());
    // The width of some functions, such as EXTRACT, promises a digit too few.
    DataType digits = MySqlTypes.decimal(number.wholeDigits() + 1 + number.scale(), 0);
    return within(
        "(",
        LocalCall.of(number.term(), digits, values -> values),
        " / " + divisor + " + " + shown + ")");
  }

  private static Operand text(Term term) {
    if (term.isPulled() || term.tableColumn().isPresent()) {
      return Operand.plain(
          term.form(
              "CONCAT({})",
              term.type().name() == SqlType.BIT ? MySqlTypes.BYTES : MySqlTypes.TEXT));
    }
    // A result of a window keeps only its rounding. A number of those digits prints the same.
    int scale = term.type().scale();
    boolean floating = scale == DataType.FLOATING;
    RowWise.Unary shown =
        (value, row, result) -> {
          BigDecimal number = new BigDecimal(value.real(row));
          if (floating) {
            result.addReal(number.round(FLOAT_DIGITS).doubleValue());
          } else {
            result.addWide(number.setScale(scale, RoundingMode.HALF_EVEN).unscaledValue());
          }
        };
    DataType type =
        floating ? MySqlTypes.DOUBLE : MySqlTypes.decimal(MySqlTypes.MAX_PRECISION, scale);
    return within("CONCAT(", LocalCall.of(term, type, values -> RowWise.of(values, shown)), ")");
  }
}
