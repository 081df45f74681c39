package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.term.Term;

/** How rows that Dormer holds become a table that the backend can read. */
public interface HandBackRules {
  /**
   * One input of a handed-back expression.
   *
   * @param reference turns the name of its column into an operand that acts as the original would
   */
  record Operand(Term term, UnaryOperator<Sql> reference) {
    public static Operand plain(Term term) {
      return new Operand(term, name -> name);
    }
  }

  /**
   * Some leading rows of a batch as a query, whose columns are {@code Names.column(0)}, the row's
   * index among them, and then one for each term.
   */
  record Table(Sql sql, int rows) {}

  /** Writes tables of one shape. */
  @FunctionalInterface
  interface TableWriter {
    /** As many rows from {@code first} on as fit one statement: at least one, if there is one. */
    Table write(Batch batch, int first);
  }

  /**
   * The input that stands for a stored part of an expression.
   *
   * @param path the expressions from the outermost down to the stored one that becomes an input
   */
  Operand operand(List<Expr> path, Scope scope);

  /** Fails if the backend would not notice that this subquery reads the rows around it. */
  void checkSubquery(Expr table);

  TableWriter writer(List<Term> columns, Scope scope);
}
