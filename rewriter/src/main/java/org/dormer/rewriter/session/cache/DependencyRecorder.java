package org.dormer.rewriter.session.cache;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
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
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.session.cache.PlanDependencies.Dependency;
import org.dormer.rewriter.session.cache.PlanDependencies.Rejection;
import org.jspecify.annotations.Nullable;

/**
 * The backend as planning sees it: each query and its answer become a dependency of the plan.
 * Closing it cuts it off from the connection, since parts of the plan may still refer to it.
 */
final class DependencyRecorder extends ForwardingBackend implements AutoCloseable {
  private static final int BYTES_PER_CHARACTER = 4;
  private static final int BYTES_PER_ELEMENT = 1400;

  private final Dialect dialect;
  private final Map<Object, Dependency> dependencies = new LinkedHashMap<>();
  private @Nullable Backend backend;
  private @Nullable BackendException transientFailure;
  private boolean repeatable = true;
  private long weight;

  DependencyRecorder(Backend backend, Dialect dialect) {
    this.backend = backend;
    this.dialect = dialect;
  }

  /** Does the planning. A transient failure ends it, even if the binder has caught that. */
  <T> T record(Function<Backend, T> planning) {
    try {
      return planning.apply(this);
    } finally {
      checkNoTransientFailure();
    }
  }

  PlanDependencies dependencies() {
    return new PlanDependencies(List.copyOf(dependencies.values()), repeatable);
  }

  /** An estimate of the bytes that the plan keeps for all that it has asked and been told. */
  long weight() {
    return weight;
  }

  @Override
  public void close() {
    backend = null;
    dependencies.clear();
  }

  @Override
  protected Backend next() {
    if (backend == null) {
      throw new IllegalStateException("A running plan must ask the backend of its own execution.");
    }
    return backend;
  }

  private void checkNoTransientFailure() {
    if (transientFailure != null) {
      throw transientFailure;
    }
  }

  /**
   * Sends a query.
   *
   * @param kind tells different uses of one text apart
   * @param value the form in which answers are compared
   */
  private <T> T ask(
      Request request,
      Object kind,
      Function<Backend, T> query,
      Function<T, Object> value,
      boolean onSchema) {
    checkNoTransientFailure();
    Function<Backend, Object> again = query.andThen(value);
    try {
      T answer = query.apply(next());
      add(kind, new Dependency(request, again, value.apply(answer), onSchema));
      return answer;
    } catch (BackendException failure) {
      transientFailure = PlanDependencies.isTransient(failure, dialect) ? failure : null;
      add(kind, new Dependency(request, again, Rejection.of(failure), onSchema));
      throw failure;
    }
  }

  private void add(Object kind, Dependency dependency) {
    Sql text = dependency.request().sql();
    Dependency earlier = dependencies.putIfAbsent(List.of(text, kind), dependency);
    repeatable &= earlier == null || earlier.answer().equals(dependency.answer());
    weigh(text, dependency.answer());
  }

  private void weigh(Sql text, Object answer) {
    weight += weightOf(text.text()) + weightOf(answer);
  }

  private static long weightOf(Object value) {
    if (value instanceof Map<?, ?> map) {
      return weightOf(map.keySet()) + weightOf(map.values());
    } else if (value instanceof Collection<?> elements) {
      return elements.stream().mapToLong(DependencyRecorder::weightOf).sum();
    }
    return value instanceof String text
        ? BYTES_PER_CHARACTER * (text.length() + 16L)
        : BYTES_PER_ELEMENT;
  }

  @Override
  public List<Column> describe(Sql query) {
    return ask(
        new Request.Describe(query),
        Column.class,
        asked -> asked.describe(query),
        columns -> columns,
        true);
  }

  @Override
  public <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    return ask(
        new Request.Probe(query),
        conclusion.getClass(),
        asked -> asked.inspect(query, types, conclusion),
        answer -> requireNonNull(answer),
        true);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    List<Batch> batches =
        ask(
            new Request.Probe(query),
            types,
            asked -> asked.inspect(query, types, DependencyRecorder::batches),
            DependencyRecorder::values,
            false);
    return Rows.of(batches.toArray(Batch[]::new));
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
    return new ForwardingBackend() {
      @Override
      protected Backend next() {
        return DependencyRecorder.this.next();
      }

      @Override
      public List<Column> describe(Sql query) {
        List<Column> columns = super.describe(query);
        weigh(query, columns);
        return columns;
      }

      @Override
      public Optional<String> literal(Sql expression) {
        return Optional.empty();
      }
    };
  }

  /** The next execution may have another. */
  @Override
  public Optional<String> literal(Sql expression) {
    return Optional.empty();
  }
}
