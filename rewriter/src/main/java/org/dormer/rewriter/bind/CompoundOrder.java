package org.dormer.rewriter.bind;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/** In SQLite, the ORDER BY of a set operation may repeat an alias or a result of any branch. */
final class CompoundOrder {
  private CompoundOrder() {}

  /** The index of the result that a term means. Each branch is searched for an alias first. */
  static OptionalInt find(Expr term, Query body, Context context) {
    if (!context.has(DialectTrait.SORTED_SET_OPERATIONS)
        || !(body instanceof Query.Compound compound)) {
      return OptionalInt.empty();
    }
    for (Query branch : compound.branches()) {
      if (branch instanceof Select select) {
        List<Select.Result> results =
            new Results(select, expr -> expr, context.semantics(), context.backend()).all();
        OptionalInt index =
            IntStream.concat(
                    IntStream.range(0, results.size())
                        .filter(i -> isAlias(term, results.get(i), context)),
                    IntStream.range(0, results.size())
                        .filter(i -> isSame(term, results.get(i).expr())))
                .findFirst();
        if (index.isPresent()) {
          return index;
        }
      }
    }
    return OptionalInt.empty();
  }

  private static boolean isAlias(Expr term, Select.Result result, Context context) {
    return term.isSimpleName()
        && result.alias() != null
        && context.fold(result.alias()).equals(term.name());
  }

  /** A column may have a qualifier on one side alone, and a result a collation. */
  private static boolean isSame(Expr term, Expr result) {
    Expr one = term.bare();
    Expr other = result.bare();
    if (other.form() == Expr.Form.COLLATE && one.form() != Expr.Form.COLLATE) {
      return isSame(one, other.operand(0));
    } else if (one.form() != other.form() || !one.name().equals(other.name())) {
      return false;
    } else if (one.form() == Expr.Form.NAME) {
      return one.isSimpleName()
          || other.isSimpleName()
          || one.qualifier().equals(other.qualifier());
    }
    return frame(one).equals(frame(other))
        && one.operands().size() == other.operands().size()
        && IntStream.range(0, one.operands().size())
            .allMatch(i -> isSame(one.operand(i), other.operand(i)));
  }

  /** The tokens of an expression that belong to none of its operands. */
  private static List<String> frame(Expr expr) {
    Span span = expr.span();
    return IntStream.range(span.from(), span.to())
        .mapToObj(span.tokens()::at)
        .filter(token -> expr.operands().stream().noneMatch(part -> part.span().contains(token)))
        .map(token -> token.first().isName() ? token.first().folded() : token.text())
        .toList();
  }
}
