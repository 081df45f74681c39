package org.dormer.rewriter.dialect;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/** How the modern release of a backend, under the session's settings, understands a query. */
public interface Semantics {
  /** Points on which backends differ that need no more than a yes or a no. */
  enum DialectTrait {
    /** Rows come out in the order of the first window, not the last. */
    FIRST_WINDOW_SORTS_LAST,
    /** A constant is rounded before it is compared with a BIGINT column. */
    ROUNDS_BESIDE_BIGINT,
    /** ORDER BY may come before windows without keys, and is dropped where rows form a set. */
    OPTIMIZES_ORDER_BY,
    /** Groups come in the order of their first rows, unless an aggregate is DISTINCT. */
    GROUPS_WITHOUT_SORTING,
    /** A window cannot be ordered by a bare number. */
    REJECTS_WINDOW_POSITIONS,
    /** ORDER BY finds a result by its column's name too, and an ambiguous name is an error. */
    ORDERS_BY_LABELS,
    /** With DISTINCT, ORDER BY may name only columns of the result. */
    DISTINCT_LIMITS_ORDER,
    /**
     * Even a whole result or argument is computed from its parts if {@link #storesWhole} says so.
     */
    SPLITS_RESULTS,
    /** VARIANCE and STDDEV are those of a sample, not of a population. */
    SAMPLE_STATISTICS,
    /** The second argument of GROUP_CONCAT is its separator, not more text. */
    SEPARATOR_ARGUMENT,
    /** NTILE reads its argument once for each partition. */
    BUCKETS_FROM_FIRST_ROW,
    /** PERCENTILE_DISC(x, p) is the lower of the numbers that PERCENTILE_CONT lies between. */
    PERCENTILES_ROUND_DOWN,
    /** A name in HAVING means a result before a column, unless the column is grouped by. */
    HAVING_PREFERS_ALIASES,
    /** In a group, a column that is not grouped by comes from the row with the MIN or MAX. */
    BARE_COLUMNS_FOLLOW_EXTREME,
    /** Set operators have one precedence, and their results come sorted. */
    SORTED_SET_OPERATIONS,
    /** A WITH query sees itself and all its neighbours, with or without RECURSIVE. */
    WITH_SEES_ALL,
    /** {@code x IN name} reads a table. */
    TABLE_AFTER_IN,
    /** WHERE and ON can use the aliases of the select list. */
    WHERE_SEES_ALIASES,
    /** The names of tables, and so of WITH queries, differ by letter case. */
    CASE_SENSITIVE_TABLES,
    /** A subquery's column is named as it was written, without any COLLATE. */
    SUBQUERY_NAMES_SKIP_COLLATE,

    /** {@code IN (SELECT …)} runs its subquery once, and can look its values up in an index. */
    RUNS_SEMI_JOINS,
    /** An assignment of UPDATE sees the values that those before it have set. */
    ASSIGNS_IN_ORDER,
    /** A table has the columns ROWID, OID and _ROWID_ too. */
    ROW_IDS,
    /** CREATE TABLE cannot be rolled back, and takes its types from its query. */
    CREATES_IN_STEPS,
    /**
     * WITH stands only at the start of a statement, and the query of a CREATE TABLE stands in
     * parentheses, before WITH DATA.
     */
    STANDARD_STATEMENTS,
    /**
     * Queries have only MySQL 5's shapes: no INTERSECT, EXCEPT, VALUES or nested parentheses, no
     * WHERE without FROM, and no derived table that lists its columns or reads an outer row.
     */
    MYSQL_5_SYNTAX,
    /** Merging a derived table into the query around it can change its values or labels. */
    UNSAFE_MERGING,
    /** A ROLLUP can have neither ORDER BY nor DISTINCT. */
    UNSORTABLE_ROLLUP,
    /** Grouping does not keep the order of the rows within a group. */
    UNSTABLE_GROUPING,
    /** A write materializes the derived tables that read its target. */
    WRITES_MATERIALIZE_TABLES
  }

  /** The larger sets of rules, each in a class of its own. */
  record Parts(
      Keys keys,
      Scalars scalars,
      WindowRules windows,
      FrameRules frames,
      UploadRules uploads,
      RelationRules relations) {}

  Grammar grammar();

  /** The same, for the queries within a write. */
  Semantics within(Command.Write write);

  /** Refuses a statement that would see the traces of Dormer's own queries. */
  default void checkUnaffected(Span statement) {}

  /** Substitutes text for the tokens that the backend would misread. */
  default void respell(Span statement) {}

  /** The same for the grouping of a block that stays text, once the rest of it is substituted. */
  default void respellGrouping(Select block) {}

  /** The HAVING clause that the backend gets for a block; empty if it needs none. */
  default Sql having(Select block) {
    return block.having().sql();
  }

  /** The query of the view with this folded name, if the backend must get that in its place. */
  default Optional<Sql> inlinedView(String name) {
    return Optional.empty();
  }

  boolean has(DialectTrait trait);

  /** A LIMIT clause that lets no row through; empty if a query is described without being run. */
  default String noRows() {
    return "LIMIT 0";
  }

  /** The text of an expression that stands alone in a select list. */
  default Sql selectable(Expr expr) {
    return expr.sql();
  }

  /** The same once it has been described, for use in derived tables too. */
  default Sql selectable(Expr expr, DataType described) {
    return expr.sql();
  }

  /** A LIMIT clause that lets every row through, and keeps a derived table from being merged. */
  String noLimit();

  /** What ends a whole query, so that no setting cuts its rows short. */
  default String allRows() {
    return noLimit();
  }

  /** Empty if the backend is never asked to sort. */
  default Optional<SortingRules> sorting() {
    return Optional.empty();
  }

  /** How deeply WITH queries may be written into one another, with room left for Dormer's own. */
  int maxNesting();

  /** The most rows that a query without LIMIT returns. */
  long defaultLimit();

  /** The value of LIMIT or OFFSET; empty if it sets no limit. */
  OptionalLong rowCount(Expr count, Backend backend);

  /** The label of a result that has no alias. */
  String label(Expr result);

  /** Whether a function, by its folded name, is known to depend on its arguments alone. */
  boolean isPure(String function);

  /**
   * Whether a function, or a bare word such as CURRENT_DATE, has one value for a whole statement.
   */
  boolean isStable(String function);

  /** Whether a function of one constant seed gives a sequence, which each statement starts anew. */
  default boolean isSeeded(String function) {
    return false;
  }

  /** Whether some text is known to give another value each time it is evaluated. */
  boolean isVolatile(Span text);

  /**
   * Whether a part without a window, of an expression with one, may be computed first and stored.
   * If not, its operands are.
   */
  boolean storesWhole(Expr part);

  /**
   * Whether such a part, in a branch of CASE or COALESCE, must be computed only for the rows that
   * take that branch.
   */
  default boolean awaitsItsBranch(Expr part) {
    return false;
  }

  /** Whether the backend may report another type for an expression than it gives it once stored. */
  boolean changesWhenStored(Expr expr, DataType reported);

  /** The values of a variable that nothing assigns to, as a result of the statement shows them. */
  default Term shownVariable(Expr variable, Term values) {
    return values;
  }

  /**
   * A type that holds all the values of an expression, where the reported one may not.
   *
   * @param from the tables that the expression reads
   * @param computed asks for the type that it has within a sum, or once it is stored
   */
  default DataType correctedType(
      Expr expr, Sql from, DataType reported, Supplier<DataType> computed) {
    return reported;
  }

  /** The form in which an expression of this type reaches Dormer with all its bits. */
  Sql transport(Sql expression, DataType type);

  Parts parts();

  default Keys keys() {
    return parts().keys();
  }

  default Scalars scalars() {
    return parts().scalars();
  }

  default WindowRules windows() {
    return parts().windows();
  }

  default FrameRules frames() {
    return parts().frames();
  }

  default UploadRules uploads() {
    return parts().uploads();
  }

  default RelationRules relations() {
    return parts().relations();
  }

  Transactions transactions();

  default Clock clock(Span statement) {
    return Clock.RUNNING;
  }
}
