package org.dormer.rewriter.dialect.mysql;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.PaddedWeights;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** Sort keys by MySQL's collations and types. */
final class MySqlKeys implements Keys {
  /** The most bytes of weight that any collation gives one character. */
  static final int WEIGHT_BYTES = 16;

  private final SessionVariables variables;
  private final Collations collations;
  private final ExactValues exact;
  private final Map<Term, Term> sortKeys = new HashMap<>();
  private final Map<Term, Term> weights = new HashMap<>();

  MySqlKeys(SessionVariables variables, Collations collations, ExactValues exact) {
    this.exact = exact;
    this.variables = variables;
    this.collations = collations;
  }

  @Override
  public Term sortKey(Expr expr, Scope scope) {
    return sortKeys.computeIfAbsent(
        scope.term(expr),
        term ->
            switch (term.type().name()) {
              // CAST would read the label of a column that comes through a view.
              case ENUM, SET -> term.form("{} | 0", MySqlTypes.UNSIGNED);
              case TIMESTAMP -> instant(term);
              case JSON -> JsonKeys.of(term, jsonStrings(term, scope), true);
              default -> extremeKey(expr, scope);
            });
  }

  /**
   * When clocks go back, two instants show the same time, and the later may show an earlier one.
   */
  private Term instant(Term timestamp) {
    boolean fixedOffset = variables.timeZone().matches("[+-].*|UTC");
    return fixedOffset ? timestamp : Dates.instant(timestamp).orElse(timestamp);
  }

  @Override
  public Term extremeKey(Expr expr, Scope scope) {
    Term term = scope.term(expr);
    if (term.type().name() == SqlType.JSON) {
      return JsonKeys.of(term, jsonStrings(term, scope), false);
    }
    return term.type().encoding() == Encoding.TEXT
        ? weights.computeIfAbsent(term, text -> weight(expr, text, scope))
        : term;
  }

  private Optional<Term> jsonStrings(Term json, Scope scope) {
    return variables.server().hasJsonType()
        ? Optional.of(exact.form(json, JsonKeys.STRINGS, MySqlTypes.BYTES, scope))
        : Optional.empty();
  }

  private Term weight(Expr expr, Term text, Scope scope) {
    if (!variables.server().hasWeightString()) {
      Term labels =
          MySqlTypes.needsTable(text.type())
              ? text.form("CONCAT({})", MySqlTypes.stored(text.type()))
              : text;
      return new BackendSortKey(exact.of(labels, scope), collations.sortedBytes());
    }
    Collations.Collation collation = collations.of(text, scope);
    String padding = collation.padding();
    if (padding == null) {
      throw expr.span()
          .error(
              Problem.UNSUPPORTED,
              "Dormer cannot compare `" + expr + "` by the collation " + collation.name(),
              "Name another one with COLLATE.");
    }
    // MySQL 8 would weigh the number of an ENUM or SET column, not its label.
    String pattern =
        MySqlTypes.needsTable(text.type()) ? "WEIGHT_STRING(CONCAT({}))" : "WEIGHT_STRING({})";
    Term weight =
        checked(
            local(exact.form(text, pattern, MySqlTypes.BYTES, scope), text, scope), text, scope);
    return padding.isEmpty()
        ? weight
        : LocalCall.of(
                text,
                weight,
                MySqlTypes.BYTES,
                new PaddedWeights(HexFormat.of().parseHex(padding))::of)
            .asKeyOf(text, collation.name());
  }

  /** A text that would have to go back for its weight does so only if it is not ASCII. */
  private Term local(Term weight, Term text, Scope scope) {
    if (!(weight instanceof BackendCall call)
        || call.isPulled()
        || !call.inputs().equals(List.of(text))) {
      return weight;
    }
    return collations
        .ascii(List.of(text), scope)
        .map(
            table ->
                scope.shortcut(
                    call, Shortcut.strict(List.of(text), call.type(), table::weightString)))
        .orElse(weight);
  }

  /** The server gives NULL, with a mere warning, for a weight longer than a packet. */
  private Term checked(Term weight, Term text, Scope scope) {
    if (text.type().precision() * WEIGHT_BYTES <= variables.maxPacket()) {
      return weight;
    }
    Term present = exact.form(text, "NULLIF({} IS NULL, 1)", MySqlTypes.SIGNED, scope);
    RowWise.Unary fail =
        (value, row, result) -> {
          throw new EvaluationException(
              EvaluationException.Reason.LIMIT_EXCEEDED,
              "A value of `"
                  + text
                  + "` is too long to be compared: its sort key exceeds max_allowed_packet.");
        };
    return LocalCall.of(
        text,
        weight,
        present,
        MySqlTypes.BYTES,
        (weights, presents) -> Choice.coalesce(weights, RowWise.of(presents, fail)));
  }
}
