package org.dormer.rewriter.dialect.standard;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** The standard's rules for joining and uniting columns of different types. */
record StandardRelations(StandardTypes types, Keys keys, TextOrders orders, Numbers numbers)
    implements RelationRules {
  @Override
  public Optional<Equality> equality(Expr left, Expr right, Scope scope) {
    Term a = scope.term(left);
    Term b = scope.term(right);
    boolean alike = a.type().name() == b.type().name();
    if (StandardTypes.isNumber(a.type()) && StandardTypes.isNumber(b.type())) {
      List<Term> sides = numbers.comparable(a, b);
      boolean exact = !StandardTypes.isReal(sides.get(0).type());
      return alike || exact
          ? Optional.of(new Equality(sides.get(0), sides.get(1), exact, exact))
          : Optional.empty();
    } else if (isComparableText(a) && isComparableText(b)) {
      TextOrders.TextOrder order = orders.of(a, scope);
      alike =
          order.equals(orders.of(b, scope))
              && (alike || order.spaces() == TextOrders.LastSpaces.PAD);
    }
    return alike
        ? Optional.of(
            new Equality(keys.sortKey(left, scope), keys.sortKey(right, scope), true, true))
        : Optional.empty();
  }

  private static boolean isComparableText(Term term) {
    return term.type().name() == SqlType.CHAR || term.type().name() == SqlType.VARCHAR;
  }

  @Override
  public United unite(List<Output> branches) {
    List<DataType> all =
        branches.stream().map(branch -> branch.term().type().withNullable(true)).toList();
    if (all.stream().allMatch(StandardTypes::isNumber)) {
      DataType type = numbers.common(all);
      return new United(
          type,
          branches.stream().map(branch -> branch.with(numbers.as(branch.term(), type))).toList(),
          0);
    }
    DataType widest = Collections.max(all, Comparator.comparingLong(DataType::precision));
    // Shorter values of a CHAR would have to be padded.
    boolean stretches = widest.name() == SqlType.VARCHAR || widest.name() == SqlType.VARBINARY;
    NotLocal.unless(
        all.stream()
            .allMatch(
                type -> widest.equals(stretches ? type.withPrecision(widest.precision()) : type)));
    if (isComparableText(branches.get(0).term())) {
      List<TextOrders.TextOrder> found =
          branches.stream()
              .map(branch -> orders.of(branch.term(), branch.scope()))
              .distinct()
              .toList();
      NotLocal.unless(found.size() == 1 && found.get(0).binary());
    }
    return new United(widest, branches, 0);
  }

  @Override
  public boolean respectsEquality(Expr condition, Term column, Scope scope) {
    return column.type().encoding() == Encoding.EXACT
        || Conditions.onlyCompare(
            condition,
            side ->
                Set.of(Form.NAME, Form.STRING, Form.NUMBER, Form.PARAMETER).contains(side.form()));
  }

  /** Text may have a collation that its type does not show. */
  @Override
  public boolean areAlike(List<Output> columns) {
    DataType first = columns.get(0).term().type().withNullable(true);
    return first.encoding() == Encoding.EXACT
        && columns.stream()
            .allMatch(column -> column.term().type().withNullable(true).equals(first));
  }

  /** A literal would make a CHAR, which pads every later value to its own length. */
  @Override
  public DataType recursiveType(DataType first) {
    return first.name() == SqlType.CHAR
        ? DataType.of(SqlType.VARCHAR, first.precision(), 0)
        : first.withNullable(true);
  }

  @Override
  public Term assign(Output value, DataType column) {
    Term term = value.term();
    DataType type = term.type();
    if (StandardTypes.isFixed(type)
        && StandardTypes.isFixed(column)
        && type.scale() <= column.scale()) {
      return LocalCall.of(
          numbers.atScale(term, column.scale()),
          column,
          values -> Numbers.checked(values, column, value.expr()));
    }
    // Text is kept whole, however long it grows.
    boolean kept = StandardTypes.isText(type) && StandardTypes.isText(column);
    return kept ? term : term.form(types.cast("{}", column).text(), column);
  }
}
