package org.dormer.rewriter.bind;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.jspecify.annotations.Nullable;

/**
 * Binds the conjuncts of WHERE, ON, HAVING and QUALIFY. It records what a rule may want to know of
 * each, and leaves it to the rules where it is tested.
 *
 * @param columns gives the term for a name, an alias, an aggregate or a window call, if the rows
 *     have one
 */
record ConditionBinder(
    Function<Expr, Optional<? extends Term>> columns, Scope scope, Context context) {
  ConditionBinder(Scope scope, Context context) {
    this(column -> Optional.of(scope.term(column)), scope, context);
  }

  /** For a clause in which it is not known which columns a subquery reads. */
  List<Condition> bindAll(List<Expr> conjuncts) {
    return conjuncts.stream()
        .map(
            conjunct -> {
              Term test = context.semantics().scalars().condition(conjunct, scope);
              return conjunct.span().subqueries().isEmpty()
                  ? bind(conjunct, test)
                  : Condition.of(test);
            })
        .toList();
  }

  /** Takes no test if the backend tests the conjunct anyway, later on. */
  Condition bind(Expr conjunct, @Nullable Term test) {
    return bind(
        conjunct,
        test,
        isCorrelated(conjunct)
            ? Condition.Placement.OVER_QUALIFIED_NAMES
            : Condition.Placement.ANYWHERE);
  }

  private Condition bind(Expr conjunct, @Nullable Term test, Condition.Placement placement) {
    Map<Expr, Term> read = new LinkedHashMap<>();
    for (Expr column : columnsOf(conjunct).toList()) {
      Optional<? extends Term> term = columns.apply(column);
      if (term.isEmpty()) {
        return new Condition(conjunct.toString(), test, List.of(), null, List.of());
      }
      read.put(column, term.get());
    }
    List<Term> terms = read.values().stream().distinct().toList();
    Function<List<Sql>, Sql> sql =
        references ->
            conjunct.sql(
                part ->
                    read.containsKey(part) ? references.get(terms.indexOf(read.get(part))) : null);
    return new Condition(
        conjunct.toString(),
        test,
        terms,
        canMove(conjunct)
            ? new Condition.BackendTest(sql, placement, () -> respectsEquality(conjunct, terms))
            : null,
        terms.size() == 1 ? upperBounds(conjunct) : List.of());
  }

  /** A conjunct that is in the WHERE clause of the query that gives the rows. */
  Condition applied(Expr conjunct) {
    return bind(conjunct, null, Condition.Placement.APPLIED);
  }

  private Stream<Expr> columnsOf(Expr expr) {
    return isColumn(expr) && expr.form() != Form.PARENTHESES
        ? Stream.of(expr)
        : expr.operands().stream().flatMap(this::columnsOf);
  }

  private boolean isColumn(Expr expr) {
    return switch (expr.form()) {
      case ALIAS, AGGREGATE, WINDOW -> true;
      case PARENTHESES -> isColumn(expr.operand(0));
      default -> context.isColumn(expr);
    };
  }

  private static boolean isCorrelated(Expr conjunct) {
    return correlatedSubqueries(conjunct).findAny().isPresent();
  }

  private static Stream<Expr> correlatedSubqueries(Expr conjunct) {
    return conjunct
        .parts()
        .filter(
            part ->
                (part.form() == Form.OPAQUE || part.form() == Form.TABLE)
                    && !part.operands().isEmpty());
  }

  /** Moved, it is tested for other rows, for which a scalar subquery might fail. */
  private boolean canMove(Expr conjunct) {
    return context.isDeterministic(conjunct)
        && correlatedSubqueries(conjunct)
            .allMatch(
                subquery ->
                    (subquery.form() == Form.TABLE || subquery.span().first().is("EXISTS"))
                        && context.callsOnlyKnownFunctions(subquery.span()));
  }

  /** Two texts may be compared by a collation that neither is sorted by. */
  private boolean respectsEquality(Expr conjunct, List<Term> read) {
    return (read.size() == 1
            || read.stream().allMatch(column -> column.type().encoding() == Encoding.EXACT))
        && read.stream()
            .allMatch(
                column ->
                    context.semantics().relations().respectsEquality(conjunct, column, scope));
  }

  /** See {@link Condition#upperBounds}. */
  private List<Term> upperBounds(Expr written) {
    Expr condition = written.bare();
    List<Expr> operands = condition.operands();
    if (condition.form() != Form.OPERATOR) {
      return List.of();
    } else if (condition.name().equals("OR")) {
      List<List<Term>> each = operands.stream().map(this::upperBounds).toList();
      return each.contains(List.of()) ? List.of() : each.stream().flatMap(List::stream).toList();
    } else if (isColumn(operands.get(0))) {
      return switch (condition.name()) {
        case "<", "<=", "=", "IN" -> integers(operands.subList(1, operands.size()));
        case "BETWEEN" -> integers(operands.subList(2, 3));
        default -> List.of();
      };
    }
    return Set.of(">", ">=", "=").contains(condition.name()) && isColumn(operands.get(1))
        ? integers(operands.subList(0, 1))
        : List.of();
  }

  /** Empty unless they all are integers that Dormer can read. */
  private List<Term> integers(List<Expr> constants) {
    if (!constants.stream()
        .map(Expr::bare)
        .allMatch(each -> each.isDigits() || each.form() == Form.PARAMETER)) {
      return List.of();
    }
    List<Term> terms = constants.stream().map(context.columnless()::term).toList();
    return terms.stream().allMatch(term -> term instanceof LocalCall && term.type().scale() == 0)
        ? terms
        : List.of();
  }
}
