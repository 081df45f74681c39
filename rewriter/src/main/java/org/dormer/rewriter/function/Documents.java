package org.dormer.rewriter.function;

import java.util.List;
import org.dormer.evaluator.function.Concatenation.Brackets;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/**
 * The JSON aggregates. On every backend, each has the layout of the engine that its name comes
 * from: MySQL puts spaces, sorts names and gives NULL for no rows, and SQLite does none of that.
 */
final class Documents {
  private Documents() {}

  static Term arrayAgg(Call call) {
    return array(call, ", ", new Brackets("[", "]", null));
  }

  static Term groupArray(Call call) {
    return array(call, ",", new Brackets("[", "]", "[]"));
  }

  /** Shorter names come first, and of equal ones the last counts. */
  static Term objectAgg(Call call) {
    Term name = Texts.text(call, call.first());
    Term required =
        LocalCall.required(
            name,
            () ->
                call.first()
                    .span()
                    .error(
                        Problem.JSON_NULL_NAME,
                        "The name of a JSON member cannot be NULL, but `" + call.first() + "` is",
                        "Leave such rows out with FILTER."));
    RowWise.Unary measure = (names, row, result) -> result.addInteger(names.length(row));
    Term length =
        LocalCall.of(name, call.rules().type(Result.COUNT), names -> RowWise.of(names, measure));
    return Texts.concatenation(
        new DistinctWindow(call.window(), member -> List.of(name), /* keepLast= */ true),
        call.rules().jsonType(),
        member(call, required, ": "),
        call.text(", "),
        List.of(new Order(length, false, true), new Order(name, false, true)),
        new Brackets("{", "}", null));
  }

  /** Every member is kept, unless its name is NULL. */
  static Term groupObject(Call call) {
    return Texts.concatenation(
        call.window(),
        call.rules().jsonType(),
        member(call, Texts.text(call, call.first()), ":"),
        call.text(","),
        call.window().order(),
        new Brackets("{", "}", "{}"));
  }

  private static Term array(Call call, String separator, Brackets brackets) {
    return Texts.concatenation(
        call.over(List.of(call.first())),
        call.rules().jsonType(),
        element(call, call.first()),
        call.text(separator),
        call.window().order(),
        brackets);
  }

  private static Term member(Call call, Term name, String colon) {
    Term value = element(call, call.expr().operand(1));
    RowWise.Binary pair =
        (names, values, row, result) ->
            result.addText(JsonText.quote(names.text(row)) + colon + values.text(row));
    return LocalCall.of(
        value, name, value, value.type(), (names, values) -> RowWise.of(names, values, pair));
  }

  private static Term element(Call call, Expr argument) {
    Term json = call.rules().json(argument, call.scope());
    return LocalCall.of(
        json, json, call.text("null"), call.rules().type(Result.TEXT), Choice::coalesce);
  }
}
