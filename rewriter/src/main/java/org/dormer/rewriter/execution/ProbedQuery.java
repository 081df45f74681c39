package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.relation.BackendQuery;
import org.dormer.rewriter.relation.ProbeResults;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.SqlEditor;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * Prepares the pull of a block that has a {@link ValueProbe}, and so is read more than once. A
 * block that draws random rows or assigns to variables is stored first, where that can be done.
 * Otherwise it must give the same rows each time.
 */
final class ProbedQuery {
  private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", ",");
  private static final Set<String> WITHOUT_SEED = Set.of("RANDOM_BYTES", "UUID", "UUID_SHORT");

  private ProbedQuery() {}

  /** The query for these terms with its probes filled. */
  static Sql query(
      Sql pull, List<Term> terms, BackendQuery block, long likelyRows, Execution execution) {
    if (ValueProbe.within(pull).isEmpty()) {
      return pull;
    }
    Optional<Sql> steady =
        execution.semantics().isVolatile(span(pull, execution))
            ? Optional.of(steady(block, execution))
            : Optional.empty();
    Function<List<Term>, Sql> reading =
        wanted ->
            steady.map(table -> block.pullFrom(table, wanted)).orElseGet(() -> block.pull(wanted));
    ProbeResults questions =
        new ProbeResults(
            pull,
            subject ->
                execution
                    .backend()
                    .read(reading.apply(List.of(subject)), List.of(subject.type()), likelyRows));
    return steady.isEmpty() && !questions.needStoredOperands()
        ? questions.fill(pull)
        : questions.fill(
            table -> block.pullFrom(table, terms),
            steady.orElseGet(block::allItems),
            execution.semantics().noLimit());
  }

  /** A table of a volatile block's items that has the same rows whenever it is read. */
  private static Sql steady(BackendQuery block, Execution execution) {
    Optional<Sql> stored = execution.store(Sql.words("SELECT * FROM", block.allItems()));
    if (stored.isPresent()) {
      return stored.get();
    } else if (!startsAnew(span(block.allItems(), execution))) {
      throw refusal("assign to its variables twice. Start them in FROM, as with (SELECT @n := 0)");
    } else if (span(block.source(), execution).calls(WITHOUT_SEED::contains)) {
      throw refusal(
          "draw other rows, since its clauses call UUID() or the like. Draw them with RAND()");
    }
    return new SqlEditor(execution.fill(block.allItems()), execution.semantics().grammar())
        .seedRandom()
        .result();
  }

  private static Span span(Sql text, Execution execution) {
    return new Tokens(text.fill(Sql.Placeholder::shape).text(), execution.semantics().grammar())
        .all();
  }

  private static StatementException refusal(String consequence) {
    return new StatementException(
        Problem.UNSUPPORTED,
        "JSON that goes back to the server is read twice for its types, and this query would then "
            + consequence
            + ", or CAST the JSON AS CHAR if its text will do.");
  }

  /** Whether each variable that a query assigns to is first set by a {@code (SELECT @n := 0)}. */
  private static boolean startsAnew(Span query) {
    return starts(query)
        .flatMap(ProbedQuery::assigned)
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
