package org.dormer.rewriter.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/**
 * A column that comes from outside its query block: from a subquery, or from the branches of one.
 */
public final class SubqueryColumn extends Term {
  /** What a column has crossed. */
  @FunctionalInterface
  public interface Crossing {
    /** See {@link Term#madeFrom}. */
    Optional<Term> changed(SubqueryColumn column, UnaryOperator<Term> change);

    /** Whether no outer join may fill the columns with NULL. */
    default boolean keepsRows() {
      return false;
    }
  }

  private final List<Output> origins;
  private final @Nullable UnaryOperator<Term> pass;

  private final Crossing crossing;

  /** Makes a column of unknown origin. */
  public SubqueryColumn(String description, DataType type) {
    this(description, type, List.of(), null, (column, change) -> Optional.empty());
  }

  /**
   * Makes a column.
   *
   * @param origins what each branch gives; the first decides the collation
   * @param pass brings any other term of the one subquery along too
   */
  public SubqueryColumn(
      String description,
      DataType type,
      List<Output> origins,
      @Nullable UnaryOperator<Term> pass,
      Crossing crossing) {
    super(description, type, List.of());
    this.origins = origins;
    this.pass = pass;
    this.crossing = crossing;
  }

  public List<Output> origins() {
    return origins;
  }

  /** What the column is computed from, if its subquery is merged into the query that reads it. */
  public Optional<Output> mergedOrigin() {
    return pass != null && origins.get(0).merged() ? Optional.of(origins.get(0)) : Optional.empty();
  }

  /** Another term of the subquery that has a {@link #mergedOrigin}, as a column beside this one. */
  public Term beside(Term inner) {
    return requireNonNull(pass).apply(inner);
  }

  @Override
  public Optional<BackendColumn> tableColumn() {
    return pass == null ? Optional.empty() : origins.get(0).term().tableColumn();
  }

  @Override
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    return crossing.changed(this, change);
  }

  @Override
  public Term unstoredForm(String pattern, DataType type) {
    return pass == null
        ? form(pattern, type)
        : pass.apply(origins.get(0).term().unstoredForm(pattern, type));
  }

  /** The form is pulled with the column itself, and travels with it. */
  @Override
  Term newForm(Object key, Function<Term, BackendCall> operation) {
    return pass != null && tableColumn().isPresent()
        ? pass.apply(origins.get(0).term().form(key, operation))
        : super.newForm(key, operation);
  }

  /**
   * Whether these are columns of tables that one block reads, and all come from one of its rows.
   *
   * @param orNull whether an outer join may have put NULL in place of that row
   */
  public static boolean areOneRow(List<Term> terms, boolean orNull) {
    if (terms.stream()
        .allMatch(
            term ->
                term instanceof BackendColumn column && column.expr().form() == Expr.Form.NAME)) {
      return true;
    }
    return terms.get(0) instanceof SubqueryColumn first
        && (orNull || first.crossing.keepsRows())
        && terms.stream()
            .allMatch(
                term ->
                    term instanceof SubqueryColumn column
                        && column.pass != null
                        && column.crossing == first.crossing)
        && areOneRow(sources(terms), orNull);
  }

  /** Has that block compute an expression of {@link #areOneRow one row}, and brings it along. */
  public static Term inTable(List<Term> terms, Function<List<Term>, Term> expression) {
    return terms.get(0) instanceof SubqueryColumn first
        ? first.beside(inTable(sources(terms), expression))
        : expression.apply(terms);
  }

  private static List<Term> sources(List<Term> columns) {
    return columns.stream().map(column -> ((SubqueryColumn) column).origins.get(0).term()).toList();
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
