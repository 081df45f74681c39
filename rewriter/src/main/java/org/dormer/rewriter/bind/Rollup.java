package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.evaluator.function.FirstValue;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * WITH ROLLUP as a plain GROUP BY. Each row is grouped once for each level, and at level {@code n}
 * only its first {@code n} keys count.
 */
final class Rollup {
  private static final Set<SqlType> RETYPED =
      Set.of(SqlType.YEAR, SqlType.BIT, SqlType.JSON, SqlType.NULL);

  private final List<Expr> groupBy;
  private final Scope scope;
  private final Context context;
  private final Term level;

  /** For each key, whether a row's level has it. */
  private final List<Term> counts = new ArrayList<>();

  private final Map<Integer, Term> shown = new HashMap<>();

  Rollup(List<Expr> groupBy, Scope scope, Context context) {
    this.groupBy = groupBy;
    this.scope = scope;
    this.context = context;
    this.level =
        new SubqueryColumn("level", context.semantics().windows().type(WindowRules.Result.COUNT));
    for (Expr key : groupBy) {
      DataType type = scope.term(key).type();
      NotLocal.unless(
          !RETYPED.contains(type.name()) && !type.zerofill() && !context.isConstant(key));
      // A result that is spelled otherwise than its key could be mistaken for one made of other
      // keys.
      NotLocal.unless(
          key.parts()
                  .filter(part -> part.form() != Form.ALIAS && part.form() != Form.PARENTHESES)
                  .mapToLong(part -> matches(part).count())
                  .sum()
              == 1);
      Scalar index = Exact.constant(counts.size());
      counts.add(
          LocalCall.of(
              "level > " + counts.size(),
              level,
              level.type(),
              levels -> Comparison.GREATER.of(levels, index)));
    }
  }

  /** Whether a block's ROLLUP is of the plain kind, and only its keys tell the levels apart. */
  static boolean isPlain(Select select) {
    Span clause = select.groupBy();
    return clause.last().is("ROLLUP")
        && !clause.mentions("DESC")
        && !select.span().mentions("GROUPING")
        && select.span().subqueries().stream()
            .allMatch(
                subquery -> select.from().contains(subquery) || select.where().contains(subquery));
  }

  /** The keys to group by. They put each total after the groups that it sums up. */
  List<Term> keys(List<Term> sortKeys) {
    List<Term> keys = new ArrayList<>();
    for (int i = 0; i < sortKeys.size(); i++) {
      keys.add(LocalCall.of("total of " + groupBy.get(i), counts.get(i), level.type(), Logic::not));
      keys.addAll(WindowCompiler.filtered(List.of(sortKeys.get(i)), counts.get(i)));
    }
    return keys;
  }

  RowSource repeat(RowSource rows) {
    return new RowSource.Repeated(rows, level, groupBy.size() + 1);
  }

  /** If an expression is one of the keys: its value in each group, or NULL in a total. */
  Optional<Term> key(Expr expr, Groups groups) {
    return matches(expr)
        .boxed()
        .findFirst()
        .map(index -> shown.computeIfAbsent(index, unknown -> value(index, groups)));
  }

  private Term value(int index, Groups groups) {
    Term value = scope.term(groupBy.get(index));
    DataType type =
        value.type().encoding() == Encoding.TEXT
            ? context.semantics().windows().valueType(value.type(), scope)
            : value.type();
    return groups
        .window(groupBy.get(index), List.of(), counts.get(index), true)
        .build(
            type.withNullable(true),
            List.of(value),
            only -> new FirstValue(only.get(0), false),
            value);
  }

  private IntStream matches(Expr expr) {
    return IntStream.range(0, groupBy.size()).filter(i -> isSame(groupBy.get(i).bare(), expr));
  }

  private boolean isSame(Expr key, Expr expr) {
    return context.isColumn(key)
        ? context.isColumn(expr) && scope.term(key) == scope.term(expr)
        : expr.form() == key.form() && expr.span().sql().equals(key.span().sql());
  }
}
