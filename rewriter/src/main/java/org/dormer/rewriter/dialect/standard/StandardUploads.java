package org.dormer.rewriter.dialect.standard;

import java.util.List;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.jspecify.annotations.Nullable;

/** Gives values that are uploaded to the backend the types and collations that they had. */
record StandardUploads(StandardTypes types, TextOrders orders) implements UploadRules {
  @Override
  public Operand operand(List<Expr> path, Scope scope) {
    return Operand.plain(scope.term(path.get(path.size() - 1)));
  }

  @Override
  public String result(String name, Term column, Scope scope) {
    return name;
  }

  @Override
  public TableWriter writer(List<? extends Term> columns, Scope scope) {
    return new CastTable(
        types,
        columns.stream()
            .map(column -> new CastTable.Shape(column.type(), orders.model(column, scope)))
            .toList());
  }

  /**
   * The subquery's rows are looked up by the value, and no standard operator tells 'a' from 'A'.
   */
  @Override
  public Sql outerValue(Sql value, Output origin, Expr column, @Nullable Expr parent) {
    if (StandardTypes.isText(origin.term().type())
        && !orders.of(origin.term(), origin.scope()).binary()) {
      throw column
          .span()
          .error(
              Problem.UNSUPPORTED,
              "A subquery with a window cannot read `"
                  + column
                  + "` from the outer row, since its collation may take different texts for equal",
              "Join the subquery instead.");
    }
    return value;
  }

  @Override
  public Sql identical(Sql one, Sql other, DataType type) {
    UnaryOperator<Sql> exact =
        switch (type.name()) {
          case CHAR, VARCHAR -> value -> Sql.concat(value, " || '.'");
          case BINARY, VARBINARY ->
              value -> types.engine() == Engine.DERBY ? Sql.concat(value, " || X'00'") : value;
          case DECFLOAT, PRINTED ->
              value ->
                  StandardTypes.isInterval(type) ? value : types.cast(value, types.longestText());
          default -> value -> value;
        };
    return Sql.concat(
        "(",
        exact.apply(one),
        " = ",
        exact.apply(other),
        " OR (",
        one,
        " IS NULL AND ",
        other,
        " IS NULL))");
  }
}
