package org.dormer.rewriter.bind;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Select.Result;
import org.dormer.rewriter.syntax.Span;

/** The select list with its stars expanded, and the ways in which other clauses refer to it. */
final class Results {
  private final List<Result> results = new ArrayList<>();
  private final FromColumns columns;
  private final Semantics semantics;
  private final boolean distinct;

  Results(Select select, UnaryOperator<Expr> correlate, Semantics semantics, Backend backend) {
    this.columns = new FromColumns(select, semantics, backend);
    this.semantics = semantics;
    this.distinct = select.distinct();
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Star star) {
        columns.expand(star).forEach(column -> results.add(new Result(column, null)));
      } else {
        Result result = (Result) item;
        results.add(new Result(correlate.apply(result.expr()), result.alias()));
      }
    }
  }

  List<Result> all() {
    return results;
  }

  /** The result that an element of a clause means, if it is a position. */
  Optional<Result> at(Expr element, String clause) {
    return position(element, semantics)
        .map(number -> results.get(index(number, element.span(), results.size(), clause)));
  }

  /** The number of an element that is a position. A driver may write a parameter as one. */
  static Optional<BigInteger> position(Expr element, Semantics semantics) {
    Expr alone = element.bare();
    if (alone.form() == Form.OPERATOR && alone.name().equals("+") && alone.operands().size() == 1) {
      return position(alone.operand(0), semantics);
    }
    String text = alone.form() == Form.PARAMETER ? semantics.label(alone) : alone.span().text();
    return text.matches("\\d+") ? Optional.of(new BigInteger(text)) : Optional.empty();
  }

  static int index(BigInteger number, Span position, int count, String clause) {
    if (number.signum() == 0 || number.compareTo(BigInteger.valueOf(count)) > 0) {
      throw position.error(
          Problem.UNKNOWN_COLUMN,
          clause + " " + number + " is out of range: the results are 1 to " + count);
    }
    return number.intValue() - 1;
  }

  /** Whether a new name is the column that another one is, but for its qualifier. */
  boolean areOneColumn(Expr name, Expr known) {
    return name.form() == Form.NAME
        && known.form() == Form.NAME
        && name.name().equals(known.name())
        && name.isSimpleName() != known.isSimpleName()
        && columns.isOnlyColumn(name)
        && columns.isOnlyColumn(known);
  }

  /** An element of GROUP BY. */
  Expr grouping(Expr written) {
    return at(written, "GROUP BY").map(Result::expr).orElseGet(() -> withAliases(written));
  }

  /** A condition of HAVING. */
  Expr having(Expr written, List<Expr> groupBy) {
    if (!semantics.has(DialectTrait.HAVING_PREFERS_ALIASES)) {
      return withAliases(written);
    }
    Set<Expr> aggregated =
        written
            .parts()
            .filter(part -> part.form() == Form.AGGREGATE)
            .flatMap(Expr::parts)
            .collect(Collectors.toSet());
    Predicate<Expr> meansColumn =
        name ->
            aggregated.contains(name)
                || groupBy.stream().anyMatch(group -> isColumn(group, name.name()));
    return written.withAliases(
        leaf ->
            named(leaf, false).filter(result -> !(meansColumn.test(leaf) && columns.has(leaf))));
  }

  /** An element of ORDER BY. A position or a name on its own means a result before a column. */
  Expr ordering(Expr written) {
    Expr alone = written.bare();
    boolean collated =
        alone.form() == Form.COLLATE && !semantics.has(DialectTrait.ORDERS_BY_LABELS);
    Expr reference = collated ? alone.operand(0).bare() : alone;
    Optional<Expr> result =
        at(reference, "ORDER BY").map(Result::expr).or(() -> named(reference, true));
    if (result.isPresent()) {
      return collated ? written.withAliases(leaf -> result) : result.get();
    }
    if (distinct
        && semantics.has(DialectTrait.DISTINCT_LIMITS_ORDER)
        && alone.form() == Form.NAME
        && results.stream().noneMatch(other -> isColumn(other.expr(), alone.name()))) {
      throw alone
          .span()
          .error(
              Problem.ORDER_BY_NOT_IN_DISTINCT,
              "With DISTINCT, ORDER BY can use `" + alone + "` only if it is in the select list");
    }
    return withAliases(written);
  }

  /** An expression in which a name means a column before a result. */
  Expr withAliases(Expr written) {
    return written.withAliases(leaf -> named(leaf, false).filter(result -> !columns.has(leaf)));
  }

  private Optional<Expr> named(Expr name, boolean alone) {
    if (!name.isSimpleName()) {
      return Optional.empty();
    }
    boolean byLabel = alone && semantics.has(DialectTrait.ORDERS_BY_LABELS);
    List<Expr> found = new ArrayList<>();
    for (Result result : results) {
      String alias = result.alias();
      if (alias != null
          ? semantics.grammar().fold(alias).equals(name.name())
          : byLabel && isLabel(result.expr(), name)) {
        found.add(result.expr());
      }
    }
    if (byLabel && found.stream().anyMatch(other -> !mayBeSame(other, found.get(0)))) {
      throw name.span()
          .error(Problem.AMBIGUOUS_COLUMN, "More than one result is named `" + name + "`");
    }
    return found.stream().findFirst();
  }

  private boolean isLabel(Expr result, Expr name) {
    return isColumn(result, name.name())
        || semantics.grammar().fold(semantics.label(result)).equals(name.name());
  }

  private static boolean isColumn(Expr result, String name) {
    return result.bare().form() == Form.NAME && result.bare().name().equals(name);
  }

  /** {@code a} and {@code t.a} are one column, since {@code a} alone is not ambiguous. */
  private static boolean mayBeSame(Expr one, Expr other) {
    return SelectListSplitter.identity(one).equals(SelectListSplitter.identity(other))
        || (one.bare().isSimpleName() && isColumn(other, one.bare().name()))
        || (other.bare().isSimpleName() && isColumn(one, other.bare().name()));
  }
}
