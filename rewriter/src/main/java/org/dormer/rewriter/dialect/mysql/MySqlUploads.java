package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the form in which each operand is handed back. No SQL can make a FLOAT, an ENUM, a BIT or
 * a ZEROFILL value without a table, so such an operand goes as the number or the text that its
 * expression would read from it.
 */
final class MySqlUploads implements UploadRules {
  private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  /** Those that matter for an operand which {@link #needsTable}. */
  private static final Set<String> KEEP_NULL =
      Grammar.words("FIND_IN_SET CONCAT SUBSTRING_INDEX HEX CAST ROUND + - * / | & = <> < <= > >=");

  private final Variables variables;
  private final Collations collations;
  private final MySqlScalars scalars;
  private final ExactValues exact;

  MySqlUploads(
      Variables variables, Collations collations, MySqlScalars scalars, ExactValues exact) {
    this.exact = exact;
    this.scalars = scalars;
    this.variables = variables;
    this.collations = collations;
  }

  @Override
  public Operand operand(List<Expr> path, Scope scope) {
    Operand operand = DeferredExpressions.operand(path, scope).orElseGet(() -> asRead(path, scope));
    Term term = operand.term();
    boolean textOfJson = term.type().name() == SqlType.JSON && readsOnlyText(path);
    return new Operand(
        textOfJson ? exact.textOfJson(term) : exact.of(term, scope), operand.reference());
  }

  @Override
  public boolean needsTable(List<Expr> path, Scope scope) {
    DataType type = scope.term(path.get(path.size() - 1)).type();
    // The table computes the rows that a filter drops too, and those must not fail a write.
    if (scalars.isStrict()) {
      return false;
    } else if (type.name() == SqlType.BINARY || type.name() == SqlType.BLOB) {
      // JSON records the type of the column that bytes come from.
      return Set.of("JSON_ARRAY", "JSON_OBJECT").contains(path.get(path.size() - 2).name());
    } else if (losesItsType(path, type) && path.get(0).find(MySqlUploads::mayFail).isEmpty()) {
      // Dormer would compute such a part itself, and its decimals would not go back with it.
      return !MySqlTypes.isShownRounded(type) || scalars.unrounded(path.get(0), scope).isEmpty();
    }
    return (MySqlTypes.needsTable(type) || type.name() == SqlType.YEAR)
        && !Usage.isExact(path, type, scope);
  }

  /** Whether it shows that a value goes back as a DATETIME, a BIGINT or a plain number. */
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

  @Override
  public boolean keepsNull(List<Expr> path) {
    return path.subList(0, path.size() - 1).stream()
        .allMatch(
            reader -> reader.form() == Expr.Form.PARENTHESES || KEEP_NULL.contains(reader.name()));
  }

  @Override
  public boolean isComputedFirst(List<Expr> path, Scope scope) {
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

  /** Handed back, a FLOAT(7, 2) would lose the decimals that its products are shown with. */
  private boolean showsRounded(List<Expr> path, Scope scope) {
    Expr part = path.get(path.size() - 1);
    return readsRounded(part, scope)
        && scalars
            .unrounded(part, scope)
            .filter(
                number ->
                    MySqlTypes.isShownRounded(number.shown())
                        && Usage.of(path, number.shown(), scope) == Usage.TEXT)
            .isPresent();
  }

  @Override
  public Operand pulledOperand(List<Expr> path, Scope scope) {
    return DeferredExpressions.operand(path, scope)
        .orElseGet(() -> UploadRules.super.pulledOperand(path, scope));
  }

  private static boolean readsRounded(Expr expr, Scope scope) {
    return scope
        .stored(expr)
        .map(leaf -> MySqlTypes.isShownRounded(leaf.type()))
        .orElseGet(
            () -> expr.operands().stream().anyMatch(operand -> readsRounded(operand, scope)));
  }

  /** Whether the expression around some JSON cannot tell the types of its scalars. */
  private static boolean readsOnlyText(List<Expr> path) {
    for (int i = path.size() - 2; i >= 0; i--) {
      Expr reader = path.get(i);
      String name = reader.name();
      if (name.equals("->>")
          || MySqlFunctions.BLIND_TO_JSON_TYPES.contains(name)
          || MySqlFunctions.TEXTUAL.contains(name)
          || (name.equals("CAST") && MySqlJson.castsTo(reader, "CHAR"))) {
        return true;
      } else if (reader.form() != Expr.Form.PARENTHESES
          && !name.equals("->")
          && !name.equals("JSON_EXTRACT")) {
        return false;
      }
    }
    return false;
  }

  private Operand asRead(List<Expr> path, Scope scope) {
    Expr expr = path.get(path.size() - 1);
    Term term = scope.term(expr);
    DataType type = term.type();
    boolean members = type.name() == SqlType.ENUM || type.name() == SqlType.SET;
    if (type.name() == SqlType.TIME && (expr.hasWindow() || expr.contains(Expr.Form.AGGREGATE))) {
      // MySQL reads a string as a time only beside a column, which such a result is not.
      return new Operand(
          term, name -> Sql.concat("CAST(", name, " AS ", InlineColumn.castTarget(type), ")"));
    } else if (type.name() == SqlType.JSON
        && variables.server().mariadb()
        && path.stream().anyMatch(outer -> outer != expr && outer.name().startsWith("JSON"))) {
      // MariaDB takes text for JSON, and not for a string, only if a JSON function gives it.
      return new Operand(term, name -> Sql.concat("JSON_QUERY(", name, ", '$')"));
    } else if (type.name() == SqlType.DECIMAL
        && !type.zerofill()
        && type.scale() >= variables.divisionDigits()) {
      Numeric number = scalars.read(term, scope);
      return number.scale() > type.scale() ? quotient(number) : Operand.plain(term);
    } else if (type.name() != SqlType.BIT
        && picked(term).type().name() == SqlType.BIT
        && !expr.span().calls(Set.of("LAG", "LEAD")::contains)
        && Usage.of(path, type, scope) == Usage.TEXT) {
      // The BIT that any other window picks shows its digits, but as a binary string.
      return new Operand(term, name -> Sql.concat("CAST(", name, " AS BINARY)"));
    } else if (picked(term).type().name() == SqlType.YEAR
        && Usage.comparedWithDate(path, scope).isPresent()) {
      // Beside a date, a year is the day before its first, which as a number ends in zeros.
      String zeros =
          Usage.comparedWithDate(path, scope).orElseThrow() == SqlType.DATE ? "0000" : "0000000000";
      return new Operand(term, name -> Sql.concat("(", name, " * 1", zeros, ")"));
    } else if (type.name() == SqlType.BIGINT
        && !type.zerofill()
        && variables.server().roundsBesideBigint()
        && path.stream().anyMatch(Expr::isComparison)) {
      return new Operand(term, name -> Sql.concat("(", name, " + 0)"));
    } else if (!MySqlTypes.needsTable(type)) {
      return Operand.plain(term);
    } else if ((type.name() == SqlType.DOUBLE || givesSecondsTheirDigits(path, type))
        && !type.zerofill()
        && picked(term).tableColumn().isPresent()
        && !variables.server().isMySql8()) {
      // Before MySQL 8, ROUND gives a DOUBLE with just so many decimals.
      return new Operand(term, name -> Sql.concat("ROUND(", name, ", ", type.scale(), ")"));
    }
    return switch (Usage.of(path, type, scope)) {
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
        ? window.source().map(MySqlUploads::picked).orElse(term)
        : term;
  }

  /**
   * Only a division gives a number more digits than its type shows. So the digits go as an integer,
   * over a power of ten whose zeros after the point make the server keep them all.
   */
  private static Operand quotient(Numeric number) {
    String zeros = "0".repeat(number.scale());
    String divisor = "1" + zeros + "." + zeros.substring(Math.min(zeros.length(), Arithmetic.WORD));
    String shown = "0." + "0".repeat(number.shown().scale());
    // The width of some functions, such as EXTRACT, promises a digit too few.
    DataType digits = MySqlTypes.decimal(number.wholeDigits() + 1 + number.scale(), 0);
    return new Operand(
        LocalCall.of(number.term(), digits, values -> values),
        name -> Sql.concat("(", name, " / ", divisor, " + ", shown, ")"));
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
    return new Operand(
        LocalCall.of(term, type, values -> RowWise.of(values, shown)),
        name -> Sql.concat("CONCAT(", name, ")"));
  }

  @Override
  public Term sent(Term column, Scope scope) {
    return exact.of(column, scope);
  }

  @Override
  public BackendCall corrected(BackendCall described, Expr expr, Scope scope) {
    if (MySqlTypes.isInteger(described.type())
        && ReportedTypes.fitsSigned(expr, described.inputs())) {
      return described;
    }
    BackendCall sum = described.within("{} + 0", described.type());
    if (described.type().encoding() == Encoding.BYTES && choosesAmongNumbers(expr, scope)) {
      return scope.describe(sum);
    }
    DataType type =
        ReportedTypes.corrected(
            expr, Sql.of(""), described.type(), () -> scope.describe(sum).type());
    return (type.name() == described.type().name() ? described : sum).withType(type);
  }

  private static boolean choosesAmongNumbers(Expr expr, Scope scope) {
    List<Expr> results =
        Branches.results(expr).filter(result -> result.form() != Expr.Form.NULL).toList();
    return !results.isEmpty()
        && results.stream()
            .allMatch(
                result ->
                    result.form() == Expr.Form.NUMBER
                        || (!scope.isConstant(result)
                            && MySqlTypes.isNumber(scope.term(result).type())));
  }

  @Override
  public Term evaluatedOnce(BackendCall term, Scope scope) {
    return exact.evaluatedOnce(term, scope);
  }

  @Override
  public Optional<TableWriter.Temporary> copy(String name, Sql query) {
    return Optional.of(InlineTable.temporary(name, query, Sql.of(name)));
  }

  @Override
  public String result(String name, Term column, Scope scope) {
    return name;
  }

  @Override
  public TableWriter writer(List<? extends Term> columns, Scope scope) {
    return new InlineTable(
        columns.stream().map(exact::original).toList(),
        columns.stream().map(column -> inline(column, scope)).toList(),
        variables.maxPacket());
  }

  private InlineColumn inline(Term sent, Scope scope) {
    Term term = exact.original(sent);
    return InlineColumn.of(term, sent != term, variables, () -> collations.of(term, scope));
  }

  @Override
  public Sql outerValue(Sql value, Output origin, Expr column, @Nullable Expr parent) {
    return value;
  }

  @Override
  public Sql identical(Sql one, Sql other, DataType type) {
    Sql equal = Sql.concat(one, " <=> ", other);
    return type.encoding() == Encoding.TEXT
        ? Sql.concat(equal, " AND CAST(", one, " AS BINARY) <=> CAST(", other, " AS BINARY)")
        : equal;
  }
}
