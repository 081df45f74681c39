package org.dormer.rewriter.session.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.TransactionState;
import org.jspecify.annotations.Nullable;

/**
 * The backend as a running plan sees it. The checks of the plan, and statements that are deferred,
 * go out with the next call. No call gives an answer or changes anything before the checks have
 * passed.
 */
final class PipeliningBackend extends ForwardingBackend implements AutoCloseable {
  private static final int MAX_OPENING = 4;

  /**
   * What shows that a plan is still right.
   *
   * @param verify makes the calls that {@code requests} announce, and throws if it is not
   * @param opening the probes that the plan's last execution began with
   * @param speculative whether the plan's first query does no harm if the plan is stale. Verifying
   *     may find that out
   */
  record Checks(
      List<Request> requests,
      Runnable verify,
      List<Request> opening,
      BooleanSupplier speculative) {}

  private record Deferred(Sql statement, Consumer<BackendException> onFailure) {}

  private final Backend backend;
  private final List<Deferred> deferred = new ArrayList<>();
  private final List<Request> opening = new ArrayList<>();
  private boolean opened;
  private @Nullable Checks unchecked;
  private @Nullable RuntimeException failedCheck;

  /** Takes null for a plan that has been checked. */
  PipeliningBackend(Backend backend, @Nullable Checks checks) {
    this.backend = backend;
    unchecked = checks;
  }

  /** The probes that came before all other calls. */
  List<Request> opening() {
    return List.copyOf(opening);
  }

  @Override
  protected Backend next() {
    flush();
    return backend;
  }

  @Override
  public void flush() {
    opened = true;
    verify();
    sendDeferred(List.of());
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    opened = true;
    List<Request> read = List.of(new Request.Read(query, types, likelyRows));
    check(read);
    sendDeferred(read);
    return backend.read(query, types, likelyRows);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    opened |= !deferred.isEmpty();
    beforeProbe(query);
    sendDeferred(List.of(new Request.Probe(query)));
    return backend.probe(query, types);
  }

  @Override
  public <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    beforeProbe(query);
    return backend.inspect(query, types, conclusion);
  }

  private void beforeProbe(Sql query) {
    Request probe = new Request.Probe(query);
    if (!opened && opening.size() < MAX_OPENING) {
      opening.add(probe);
    }
    check(
        unchecked != null && unchecked.opening().indexOf(probe) == 0
            ? unchecked.opening()
            : List.of(probe));
  }

  /** It may be a cleanup, so it runs even if a deferred statement fails. */
  @Override
  public void execute(Sql statement) {
    opened = true;
    verify();
    Cleanup execution = () -> backend.execute(statement);
    try (execution) {
      sendDeferred(List.of(new Request.Execute(statement)));
    }
  }

  @Override
  public void defer(Sql statement, Consumer<BackendException> onFailure) {
    verify();
    deferred.add(new Deferred(statement, onFailure));
  }

  /** What is deferred may be the beginning of a transaction of Dormer's, but never the caller's. */
  @Override
  public TransactionState transaction() {
    verify();
    return backend.transaction();
  }

  @Override
  public <T> T inOneSnapshot(Supplier<T> work) {
    return backend.inOneSnapshot(work);
  }

  @Override
  public Optional<String> literal(Sql expression) {
    return backend.literal(expression);
  }

  /** Makes the checks, unless they have passed. */
  void verify() {
    check(List.of());
  }

  /** A failure is final, even if the plan catches it. */
  private void check(List<Request> following) {
    Checks checks = unchecked;
    if (checks != null) {
      unchecked = null;
      try {
        boolean together = checks.speculative().getAsBoolean();
        backend.pipeline(concat(checks.requests().stream(), together ? following : List.of()));
        checks.verify().run();
        if (!together && checks.speculative().getAsBoolean()) {
          backend.pipeline(following);
        }
      } catch (RuntimeException failure) {
        failedCheck = failure;
      }
    }
    if (failedCheck != null) {
      throw failedCheck;
    }
  }

  private void sendDeferred(List<Request> following) {
    if (deferred.isEmpty()) {
      return;
    }
    List<Deferred> statements = List.copyOf(deferred);
    deferred.clear();
    Cleanup all = () -> executeAll(statements);
    try (all) {
      backend.pipeline(
          concat(
              statements.stream().map(each -> new Request.Execute(each.statement())), following));
    }
  }

  private void executeAll(List<Deferred> statements) {
    if (!statements.isEmpty()) {
      Cleanup rest = () -> executeAll(statements.subList(1, statements.size()));
      try (rest) {
        backend.defer(statements.get(0).statement(), statements.get(0).onFailure());
      }
    }
  }

  private static List<Request> concat(Stream<Request> first, List<Request> following) {
    return Stream.concat(first, following.stream()).toList();
  }

  /** Leaves nothing unsent, and no reply unread. */
  @Override
  public void close() {
    Cleanup unread = () -> backend.pipeline(List.of());
    try (unread) {
      sendDeferred(List.of());
    }
  }
}
