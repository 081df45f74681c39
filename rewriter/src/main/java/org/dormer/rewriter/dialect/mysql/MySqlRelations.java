package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.dialect.mysql.Collations.Collation;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;

/** MySQL's rules for joining and uniting columns of different types. */
final class MySqlRelations implements RelationRules {
  /** In a temporary table. */
  private static final int LONGEST_VARCHAR = 512;

  private static final int WIDEST_CHARACTER = 4;
  private static final int TEXT_BYTES = (1 << 16) - 1;
  private static final int MEDIUM_TEXT_BYTES = (1 << 24) - 1;

  private final SessionVariables variables;
  private final Keys keys;
  private final Collations collations;

  MySqlRelations(SessionVariables variables, Keys keys, Collations collations) {
    this.variables = variables;
    this.keys = keys;
    this.collations = collations;
  }

  @Override
  public Optional<Equality> equality(Expr left, Expr right, Scope scope) {
    Term a = scope.term(left);
    Term b = scope.term(right);
    Encoding encoding = a.type().encoding();
    // A quotient is compared with its hidden digits, which its term has lost.
    boolean quotient =
        Stream.of(left, right)
            .anyMatch(side -> side.find(part -> part.name().equals("/")).isPresent());
    if (quotient || encoding != b.type().encoding()) {
      return Optional.empty();
    }
    return switch (encoding) {
      case EXACT -> {
        int scale = Math.max(a.type().scale(), b.type().scale());
        yield Optional.of(
            new Equality(
                Numeric.of(a).atScale(scale),
                Numeric.of(b).atScale(scale),
                isPlain(a.type()),
                isPlain(b.type())));
      }
      case REAL ->
          Math.max(a.type().scale(), b.type().scale()) < DataType.FLOATING
              ? Optional.empty()
              : Optional.of(new Equality(a, b, false, false));
      case DATE_TIME, TIME, BYTES -> {
        boolean listed = areListedAlike(a.type(), b.type());
        yield Optional.of(new Equality(a, b, listed, listed));
      }
      case TEXT ->
          isText(a)
                  && isText(b)
                  && collations.of(a, scope).name().equals(collations.of(b, scope).name())
              ? Optional.of(
                  new Equality(
                      keys.extremeKey(left, scope), keys.extremeKey(right, scope), true, true))
              : Optional.empty();
      case DYNAMIC -> Optional.empty();
    };
  }

  /** The literal of a TIMESTAMP finds only one of two instants that have the same local time. */
  private static boolean areListedAlike(DataType one, DataType other) {
    Set<SqlType> bytes = Set.of(SqlType.BINARY, SqlType.VARBINARY);
    return (bytes.contains(one.name()) && bytes.contains(other.name()))
        || (Set.of(SqlType.DATE, SqlType.DATETIME).contains(one.name())
            && one.name() == other.name()
            && one.scale() == other.scale());
  }

  private static boolean isText(Term term) {
    return term.type().encoding() == Encoding.TEXT && term.type().name() != SqlType.JSON;
  }

  @Override
  public United unite(List<Output> branches) {
    List<Output> typed =
        branches.stream().filter(branch -> branch.term().type().name() != SqlType.NULL).toList();
    if (typed.isEmpty()) {
      return new United(branches.get(0).term().type(), branches, 0);
    }
    List<DataType> types = typed.stream().map(branch -> branch.term().type()).toList();
    DataType first = types.get(0);
    DataType widest =
        types.stream().max(Comparator.comparingLong(DataType::precision)).orElseThrow();
    if (types.stream().allMatch(type -> type.name() == first.name())) {
      if (!isPlain(first)) {
        return new United(widest.withNullable(true), branches, branches.indexOf(typed.get(0)));
      } else if (first.name() == SqlType.BINARY) {
        return new United(
            widest.withNullable(true),
            branches.stream().map(branch -> padded(branch, widest)).toList(),
            0);
      }
    }
    boolean exact = types.stream().allMatch(type -> type.encoding() == Encoding.EXACT);
    NotLocal.unless(
        types.stream().noneMatch(type -> type.name() == SqlType.GEOMETRY)
            && (types.stream().allMatch(MySqlRelations::isPlain)
                || (exact && types.stream().anyMatch(MySqlRelations::isPlain))));
    if (typed.stream().allMatch(branch -> isSmallIntegerColumn(branch.term(), first.unsigned()))) {
      DataType largest = Collections.max(types, Comparator.comparingLong(MySqlTypes::wholeDigits));
      // Drivers take a TINYINT(1) for a boolean, and a UNION is never one.
      long width = Math.max(2, widest.precision());
      return new United(largest.withPrecision(width).withNullable(true), branches, 0);
    } else if (types.stream().allMatch(MySqlTypes::isNumber)) {
      List<Numeric> numbers = Branches.unite(typed.stream().map(Output::term).toList());
      List<Output> converted =
          branches.stream()
              .map(
                  branch ->
                      typed.contains(branch)
                              && !holdsUnchanged(numbers.get(0).shown(), branch.term().type())
                          ? branch.with(numbers.get(typed.indexOf(branch)).assigned())
                          : branch)
              .toList();
      return new United(numbers.get(0).shown(), converted, 0);
    }
    NotLocal.unless(
        types.stream()
            .allMatch(
                type ->
                    type.encoding() == first.encoding()
                        && (type.name() == SqlType.JSON) == (first.name() == SqlType.JSON)));
    boolean temporal = first.encoding() == Encoding.DATE_TIME || first.encoding() == Encoding.TIME;
    DataType type = temporal ? Dates.commonType(types) : MySqlTypes.stored(widest);
    return new United(
        type,
        branches,
        branches.indexOf(isText(typed.get(0).term()) ? strongest(typed) : typed.get(0)));
  }

  /** A UNION of such columns has the type of the largest, whatever their display widths. */
  private static boolean isSmallIntegerColumn(Term term, boolean unsigned) {
    DataType type = term.type();
    return term.tableColumn().isPresent()
        && Set.of(SqlType.TINYINT, SqlType.SMALLINT, SqlType.MEDIUMINT, SqlType.INT)
            .contains(type.name())
        && !type.zerofill()
        && type.unsigned() == unsigned;
  }

  private static boolean holdsUnchanged(DataType column, DataType values) {
    return values.encoding() == Encoding.EXACT
        && values.name() == column.name()
        && values.scale() == column.scale()
        && values.unsigned() == column.unsigned()
        && !values.zerofill();
  }

  private static Output padded(Output branch, DataType binary) {
    int length = (int) binary.precision();
    RowWise.Unary pad =
        (values, row, result) ->
            result.addBlob(Arrays.copyOf(values.bytes(row), length), 0, length);
    return branch.with(LocalCall.of(branch.term(), binary, values -> RowWise.of(values, pad)));
  }

  /** MySQL converts to and from YEAR and BIT in ways of its own. */
  private static boolean isPlain(DataType type) {
    return type.name() != SqlType.YEAR && type.name() != SqlType.BIT;
  }

  /** The branch whose collation the others give way to. */
  private Output strongest(List<Output> branches) {
    Function<Output, Collation> collation = branch -> collations.of(branch.term(), branch.scope());
    Output strongest =
        Collections.min(
            branches, Comparator.comparingInt(branch -> collation.apply(branch).coercibility()));
    Collation winner = collation.apply(strongest);
    for (Output branch : branches) {
      Collation other = collation.apply(branch);
      boolean fits =
          winner.charset().equals("utf8mb4")
              || winner.charset().equals(other.charset())
              || (branch.expr().form() == Form.STRING
                  && US_ASCII.newEncoder().canEncode(branch.expr().span().text()));
      NotLocal.unless(
          other.name().equals(winner.name())
              || (other.coercibility() > winner.coercibility() && fits));
    }
    return strongest;
  }

  @Override
  public boolean respectsEquality(Expr condition, Term column, Scope scope) {
    return switch (column.type().encoding()) {
      case EXACT, DATE_TIME, TIME, BYTES -> true;
      case TEXT, REAL, DYNAMIC ->
          Conditions.onlyCompare(
              condition,
              side ->
                  Set.of(Form.NAME, Form.STRING, Form.PARAMETER, Form.NULL).contains(side.form()));
    };
  }

  @Override
  public boolean areAlike(List<Output> columns) {
    return columns.stream().map(this::comparedAs).distinct().count() == 1;
  }

  /** Integers of any width compare alike. */
  private Object comparedAs(Output column) {
    DataType type = column.term().type();
    if (type.name() == SqlType.CHAR || type.name() == SqlType.VARCHAR) {
      return collations.of(column.term(), column.scope());
    }
    boolean number = type.encoding() == Encoding.EXACT && isPlain(type) && !type.zerofill();
    boolean asDeclared = type.encoding() != Encoding.TEXT && type.encoding() != Encoding.REAL;
    return number
        ? List.of(type.scale(), type.unsigned())
        : asDeclared ? type.withNullable(true) : column;
  }

  @Override
  public long maxRounds(Span statement) {
    return RecursionDepth.hintedIn(statement).orElse(variables.recursionDepth());
  }

  @Override
  public DataType recursiveType(DataType first) {
    DataType type = MySqlTypes.stored(first);
    return switch (type.name()) {
      case INT, BIGINT -> MySqlTypes.integer(21, type.unsigned());
      case DECIMAL -> MySqlTypes.decimal(MySqlTypes.MAX_PRECISION, type.scale());
      case VARCHAR, TEXT -> widened(type, SqlType.TEXT);
      case VARBINARY, BLOB -> widened(type, SqlType.BLOB);
      default -> type;
    };
  }

  /** A long string becomes the smallest large object that holds it. */
  private static DataType widened(DataType type, SqlType large) {
    if (type.precision() <= LONGEST_VARCHAR && type.name() != large) {
      return type;
    }
    int width = large == SqlType.TEXT ? WIDEST_CHARACTER : 1;
    long room = (capacity(type) * width <= TEXT_BYTES ? TEXT_BYTES : MEDIUM_TEXT_BYTES) / width;
    return DataType.of(large, Math.max(room, type.precision()), 0);
  }

  /** The most characters or bytes that fit. The limit of a TEXT is in bytes. */
  private static long capacity(DataType type) {
    return type.name() == SqlType.TEXT
        ? WIDEST_CHARACTER * (type.precision() + 1) - 1
        : type.precision();
  }

  /** Between the rounds a YEAR or BIT is an integer, which the server can read without a table. */
  @Override
  public Term recursiveResult(Term column, DataType first) {
    return isPlain(first) ? column : LocalCall.of(column, first, values -> values);
  }

  @Override
  public Term assign(Output value, DataType column) {
    Term term = value.term();
    DataType type = term.type();
    if (type.name() == SqlType.NULL) {
      return term;
    } else if (column.encoding() == Encoding.EXACT && type.encoding() == Encoding.EXACT) {
      return new Numeric(term, column, true).stored();
    } else if (column.encoding() == Encoding.REAL && MySqlTypes.isNumber(type)) {
      return new Numeric(Numeric.of(term).real(), column, true).assigned();
    } else if (column.encoding() != Encoding.TEXT && column.encoding() != Encoding.BYTES) {
      return term.form("CAST({} AS " + InlineColumn.castTarget(column) + ")", column);
    }
    Term text =
        type.encoding() == column.encoding()
            ? term
            : term.form(
                column.encoding() == Encoding.TEXT ? "CAST({} AS CHAR)" : "CAST({} AS BINARY)",
                column);
    long capacity = capacity(column);
    RowWise.Unary fit =
        (values, row, result) -> {
          boolean characters = column.encoding() == Encoding.TEXT && values.length(row) > capacity;
          if ((characters ? values.text(row).codePoints().count() : values.length(row))
              > capacity) {
            throw value
                .expr()
                .span()
                .error(
                    Problem.DATA_TOO_LONG,
                    "Data too long: `"
                        + value.expr()
                        + "` exceeds the "
                        + capacity
                        + " characters of the first SELECT",
                    "CAST that column to a wider type there.");
          }
          result.addInteger(1);
        };
    // The check is a term apart, since it would miscount the bytes that may stand in for the text.
    Term fits = LocalCall.of(text, MySqlTypes.BOOLEAN, values -> RowWise.of(values, fit));
    return column.name() == SqlType.JSON
        ? text
        : LocalCall.choice(text, fits, text, LocalCall.nullOf(column), column);
  }
}
