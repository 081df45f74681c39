package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.relation.Block;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.term.Survey;
import org.dormer.rewriter.term.Term;

/**
 * Prepares the pull of a block that has a {@link Survey}, and so is read more than once. A block
 * that draws random rows or assigns to variables is stored first, where that can be done.
 */
final class SurveyedRows {
  private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", ",");

  private SurveyedRows() {}

  /** The query for these terms with its surveys filled. */
  static Sql query(Sql pull, List<Term> terms, Block block, long likelyRows, Run run) {
    if (pull.gaps().stream().noneMatch(gap -> gap.hole() instanceof Survey)) {
      return pull;
    }
    Span text = new Tokens(pull.fill(Sql.Hole::shape).text(), run.semantics().grammar()).all();
    Optional<Sql> stored =
        run.semantics().isVolatile(text) ? run.store(block.allSlots()) : Optional.empty();
    if (stored.isEmpty() && !startsAnew(text)) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "JSON that goes back to the server is read twice for its types, and this query would then assign to its variables twice. Start them in FROM, as with (SELECT @n := 0), or CAST the JSON AS CHAR if its text will do.");
    }
    Function<List<Term>, Sql> reading =
        wanted ->
            stored.map(table -> block.pullFrom(table, wanted)).orElseGet(() -> block.pull(wanted));
    Function<Term, Rows> values =
        subject ->
            run.backend()
                .read(reading.apply(List.of(subject)), List.of(subject.type()), likelyRows);
    return Survey.fill(stored.isPresent() ? reading.apply(terms) : pull, values);
  }

  /** Whether each variable that a query assigns to is first set by a {@code (SELECT @n := 0)}. */
  private static boolean startsAnew(Span query) {
    return starts(query)
        .flatMap(SurveyedRows::assigned)
        .toList()
        .containsAll(assigned(query).toList());
  }

  /** The derived tables that read neither a table nor a variable. */
  private static Stream<Span> starts(Span query) {
    return query.subqueries().stream()
        .flatMap(inner -> isStart(inner) ? Stream.of(inner) : starts(inner));
  }

  private static boolean isStart(Span subquery) {
    return subquery.from() > 1
        && subquery.tokens().get(subquery.from() - 2).isAny(BEFORE_TABLE)
        && subquery.stream().noneMatch(token -> token.is("FROM"))
        && subquery.stream().filter(token -> token.type() == Token.Type.VARIABLE).count()
            == assigned(subquery).count();
  }

  private static Stream<String> assigned(Span text) {
    return IntStream.range(text.from() + 1, text.to())
        .filter(i -> text.tokens().get(i).is(":="))
        .mapToObj(i -> Token.fold(text.tokens().get(i - 1).text()));
  }
}
