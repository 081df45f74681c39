package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.evaluator.function.RowNumber;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.WindowFrame;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** The groups of some rows, and the aggregates over each. */
final class Groups {

  private final List<Term> columns;
  private final List<Term> keys;
  private final Context context;
  private final List<OverCall> distinctMarks = new ArrayList<>();
  private final List<OverCall> aggregates = new ArrayList<>();

  /**
   * Makes the groups of some keys.
   *
   * @param columns the terms that the keys are the natural keys of
   */
  Groups(List<Term> columns, List<Term> keys, Context context) {
    this.columns = columns;
    this.keys = keys;
    this.context = context;
  }

  /**
   * What makes an aggregate over each group.
   *
   * @param distinct keys of which only the first row in a group counts
   * @param filter a condition for the rows that count
   * @param inTable whether the modern engine stores the arguments in a table
   */
  WindowBuilder window(Expr call, List<Term> distinct, @Nullable Term filter, boolean inTable) {
    Term counted =
        distinct.isEmpty()
            ? null
            : isFirst(call, Stream.concat(keys.stream(), distinct.stream()).toList());
    return new WindowBuilder() {
      @Override
      public Term build(
          DataType type,
          List<Term> arguments,
          Function<List<Scalar>, WindowFunction> function,
          @Nullable Term source) {
        OverCall aggregate =
            new OverCall(
                call,
                type,
                over(keys, List.of()),
                WindowCompiler.filtered(WindowCompiler.filtered(arguments, counted), filter),
                FunctionProperties.AGGREGATE,
                function,
                source);
        aggregates.add(aggregate);
        return aggregate;
      }

      @Override
      public boolean isOfGroups() {
        return true;
      }

      @Override
      public boolean storesArguments() {
        return inTable;
      }
    };
  }

  /** The first row of each group in an order, with the aggregates that have been made. */
  RowSource firstRows(RowSource input, List<Order> order) {
    return new RowSource.Aggregate(marked(input), over(keys, order), aggregates);
  }

  /** The first row of each group, with the aggregates. Those rows keep their order. */
  RowSource firstRowsAsTheyCome(RowSource input) {
    return keepingOrder(input, rows -> firstRows(rows, List.of()), context);
  }

  /** Does some work on rows, and then puts those that are left in their former order. */
  static RowSource keepingOrder(RowSource input, UnaryOperator<RowSource> work, Context context) {
    OverCall position = new Groups(List.of(), List.of(), context).position();
    return new RowSource.Sort(
        work.apply(new RowSource.Numbered(input, position)), List.of(Order.ascending(position)));
  }

  /** Every row, with the aggregates of its group. */
  RowSource allRows(RowSource input) {
    return new RowSource.Windows(marked(input), aggregates, false);
  }

  private RowSource marked(RowSource input) {
    return new RowSource.Windows(input, distinctMarks, false);
  }

  /** The number of each row within its group. */
  OverCall position() {
    return number(keys, aggregates);
  }

  private OverCall number(List<Term> partition, List<OverCall> stage) {
    DataType type = context.semantics().windows().type(WindowRules.Result.COUNT);
    Expr call = Expr.parse("ROW_NUMBER()", context.semantics().grammar());
    OverCall number =
        new OverCall(
            call,
            type,
            over(partition, List.of()),
            List.of(),
            FunctionProperties.ROW_NUMBER,
            none -> new RowNumber(),
            null);
    stage.add(number);
    return number;
  }

  private Term isFirst(Expr name, List<Term> partition) {
    Term number = number(partition, distinctMarks);
    return LocalCall.of(
        "first " + name + " of each group",
        number,
        number.type(),
        numbers -> Comparison.EQUAL.of(numbers, Exact.constant(1)));
  }

  private OverCall.Over over(List<Term> partition, List<Order> order) {
    return new OverCall.Over(columns, partition, order, WindowFrame.WHOLE_PARTITION);
  }
}
