package org.dormer.rewriter.bind;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;

/** A part of a FROM clause that Dormer joins locally, and the columns that names find in it. */
sealed interface Source {
  /** The column that a name means here. */
  Optional<SubqueryColumn> find(Expr name);

  boolean owns(Term column);

  /** Throws {@link NotLocal} for a join that only the backend understands. */
  static Source of(
      From from,
      Map<From.Leaf, Relation> relations,
      Select.Hints hints,
      boolean nullExtended,
      Context context) {
    if (from.leaves().noneMatch(relations::containsKey)) {
      return new Tables(
          from,
          new BackendTables(
              hints, from.span().sql(), from.span(), Sql.of(""), nullExtended, context));
    } else if (from instanceof From.Leaf leaf) {
      return new Subquery(
          leaf, new Boundary(List.of(requireNonNull(relations.get(leaf))), nullExtended));
    }
    From.Join join = (From.Join) from;
    NotLocal.unless(join.kind() != From.Kind.OTHER && !join.natural());
    boolean swapped = join.kind() == From.Kind.RIGHT;
    boolean outer = join.kind() != From.Kind.INNER;
    return new Joined(
        join,
        of(swapped ? join.right() : join.left(), relations, hints, nullExtended, context),
        of(swapped ? join.left() : join.right(), relations, hints, nullExtended || outer, context),
        outer);
  }

  private static boolean qualifies(Expr name, From tables) {
    return name.isSimpleName() || tables.leaves().anyMatch(leaf -> leaf.isCalled(name.qualifier()));
  }

  /**
   * A relation.
   *
   * @param labels those of its columns, folded
   */
  record Subquery(From.Leaf leaf, Boundary boundary, List<String> labels) implements Source {
    Subquery(From.Leaf leaf, Boundary boundary) {
      this(
          leaf,
          boundary,
          boundary.branches().get(0).labels().stream()
              .map(leaf.span().tokens().grammar()::fold)
              .toList());
    }

    @Override
    public Optional<SubqueryColumn> find(Expr name) {
      int index = labels.indexOf(name.name());
      return index >= 0 && qualifies(name, leaf)
          ? Optional.of(boundary.column(index))
          : Optional.empty();
    }

    @Override
    public boolean owns(Term column) {
      return boundary.owns(column);
    }
  }

  /** As many neighbouring tables as the backend can join without a relation. */
  record Tables(From from, BackendTables tables) implements Source {
    @Override
    public Optional<SubqueryColumn> find(Expr name) {
      return qualifies(name, from) ? tables.find(name) : Optional.empty();
    }

    @Override
    public boolean owns(Term column) {
      return RowSource.owns(tables.scan(), column);
    }
  }

  /** A join, with a RIGHT one turned round. A column of USING is that of the left side. */
  record Joined(From.Join join, Source left, Source right, boolean outer) implements Source {
    @Override
    public Optional<SubqueryColumn> find(Expr name) {
      boolean rightFirst = right instanceof Subquery && !join.merges(name.name());
      return (rightFirst ? right : left)
          .find(name)
          .or(() -> (rightFirst ? left : right).find(name));
    }

    @Override
    public boolean owns(Term column) {
      return left.owns(column) || right.owns(column);
    }
  }
}
