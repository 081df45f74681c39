package org.dormer.rewriter.session.cache;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * The backend as binding and planning see it. They depend on nothing but the statement's text and
 * the answers that they get here, so their work stays right for as long as those answers do.
 */
final class PlanDependencies extends ForwardingBackend {
  /**
   * A question and what it gave: a value, or the {@link Failure} of the backend.
   *
   * @param ofDefinitions whether the answer can change only with the definitions of tables
   */
  private record Premise(
      Function<Backend, Object> question, Object answer, boolean ofDefinitions) {}

  private record Failure(int code, String state) {}

  private final Dialect dialect;

  /** In the order of asking, since a question may be put rightly only under the earlier answers. */
  private final Map<Object, Premise> premises = new LinkedHashMap<>();

  private @Nullable Backend backend;
  private @Nullable BackendException mishap;
  private boolean repeatable = true;

  PlanDependencies(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Sets the backend of the execution that is under way. */
  void use(@Nullable Backend current) {
    backend = current;
  }

  @Override
  protected Backend next() {
    return requireNonNull(backend);
  }

  /** Whether asking again tells if the work is still right. */
  boolean areRepeatable() {
    return repeatable;
  }

  /** Asks again, up to the first answer that has changed. */
  boolean hold(boolean sameDefinitions) {
    for (Premise premise : premises.values()) {
      if (!(sameDefinitions && premise.ofDefinitions()) && !holds(premise)) {
        return false;
      }
    }
    return true;
  }

  private boolean holds(Premise premise) {
    try {
      return premise.question().apply(next()).equals(premise.answer());
    } catch (BackendException failure) {
      if (isTransient(failure)) {
        throw failure;
      }
      return failureOf(failure).equals(premise.answer());
    }
  }

  /**
   * The binder takes some errors for answers, such as that a name is no column. A deadlock or a
   * lost connection says nothing of the statement, and must reach the caller.
   */
  void checkNoMishap() {
    if (mishap != null) {
      throw mishap;
    }
  }

  private boolean isTransient(BackendException failure) {
    return failure.isTransient() || dialect.isBusy(failure.error());
  }

  private static Failure failureOf(BackendException failure) {
    return new Failure(
        failure.error().getErrorCode(), String.valueOf(failure.error().getSQLState()));
  }

  private <T> T ask(Object key, Function<Backend, T> question, boolean ofDefinitions) {
    return ask(key, question, answer -> requireNonNull(answer), ofDefinitions);
  }

  private <T> T ask(
      Object key, Function<Backend, T> question, Function<T, Object> value, boolean ofDefinitions) {
    checkNoMishap();
    Function<Backend, Object> again = question.andThen(value);
    try {
      T answer = question.apply(next());
      note(key, new Premise(again, value.apply(answer), ofDefinitions));
      return answer;
    } catch (BackendException failure) {
      mishap = isTransient(failure) ? failure : null;
      note(key, new Premise(again, failureOf(failure), ofDefinitions));
      throw failure;
    }
  }

  private void note(Object key, Premise premise) {
    Premise earlier = premises.putIfAbsent(key, premise);
    repeatable &= earlier == null || earlier.answer().equals(premise.answer());
  }

  @Override
  public List<Column> describe(Sql query) {
    return ask(query, asked -> asked.describe(query), true);
  }

  @Override
  public <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    return ask(
        List.of(query, conclusion.getClass()),
        asked -> asked.inspect(query, types, conclusion),
        true);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return Rows.of(
        ask(
                List.of(query, types),
                asked -> asked.inspect(query, types, PlanDependencies::batches),
                PlanDependencies::values,
                false)
            .toArray(Batch[]::new));
  }

  private static List<Batch> batches(Rows rows) {
    return Stream.generate(() -> Optional.ofNullable(rows.next()))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  private static Object values(List<Batch> batches) {
    return batches.stream()
        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::identity))
        .toList();
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    repeatable = false;
    return super.read(query, types, likelyRows);
  }

  @Override
  public Backend implied() {
    return next();
  }

  /** The next execution may have another. */
  @Override
  public Optional<String> literal(Sql expression) {
    return Optional.empty();
  }
}
