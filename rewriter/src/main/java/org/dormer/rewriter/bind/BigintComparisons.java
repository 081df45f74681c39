package org.dormer.rewriter.bind;

import java.util.Set;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;

/**
 * MySQL 5.5 rounds a constant that it compares with a BIGINT column, so that 3 is at most 2.5. The
 * counts and ranks of a subquery or WITH query are such columns, and become expressions. They have
 * no index to lose.
 */
record BigintComparisons(Select select, From from, Environment environment, Context context) {
  private static final Set<Expr.Form> NEVER_FRACTIONS = Set.of(Expr.Form.NAME, Expr.Form.NULL);

  void keepExact() {
    if (!context.has(DialectTrait.ROUNDS_BESIDE_BIGINT)) {
      return;
    }
    Stream<Expr> conditions =
        Stream.concat(Stream.of(select.where()), from.joins().map(From.Join::on))
            .flatMap(clause -> Expr.conjuncts(clause).stream());
    Stream.of(conditions, select.expressions(), select.groups().stream())
        .flatMap(expressions -> expressions.flatMap(Expr::parts))
        .filter(Expr::isComparison)
        .filter(test -> test.operands().stream().anyMatch(BigintComparisons::mayBeFraction))
        .flatMap(test -> test.operands().stream().map(Expr::bare))
        .filter(operand -> context.isColumn(operand) && isDerivedBigint(operand))
        .toList()
        .forEach(name -> context.restate(name, "(" + name.span().text() + " + 0)"));
  }

  private static boolean mayBeFraction(Expr operand) {
    return !NEVER_FRACTIONS.contains(operand.form()) && !operand.span().text().matches("\\d+");
  }

  private boolean isDerivedBigint(Expr name) {
    return from.leaves()
        .filter(leaf -> leaf.derived() || environment.table(leaf).isPresent())
        .map(From.Leaf::span)
        .map(
            table ->
                new BackendTables(
                    select.hints().onlyLeading(), table.sql(), table, Sql.of(""), false, context))
        .flatMap(table -> table.find(name).stream())
        .anyMatch(column -> column.type().name() == SqlType.BIGINT);
  }
}
