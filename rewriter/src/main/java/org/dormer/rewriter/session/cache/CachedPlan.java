package org.dormer.rewriter.session.cache;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.dialect.Dialect;
import org.jspecify.annotations.Nullable;

/** A plan with its dependencies. It refers to no connection. One thread uses it at a time. */
final class CachedPlan {
  // With these, estimates exceed the heap measured for short, wide, chained and long statements.
  private static final int BYTES_PER_PLAN = 24 << 10;
  private static final int BYTES_PER_CHARACTER = 240;

  private final PlannedStatement statement;
  private final PlanDependencies dependencies;
  private final long weight;

  /** The versions of connections' schemas under which the dependencies are known to hold. */
  private final Set<Object> validFor = Collections.newSetFromMap(new WeakHashMap<>());

  private List<Request> opening = List.of();

  /** Null until the plan is used again, since finding out takes a round trip. */
  private @Nullable Boolean repeatsHarmlessly;

  CachedPlan(PlanKey key, Dialect dialect, Backend backend) {
    try (DependencyRecorder recorder = new DependencyRecorder(backend, dialect)) {
      statement = recorder.record(recording -> PlannedStatement.of(key, dialect, recording));
      dependencies = recorder.dependencies();
      weight =
          BYTES_PER_PLAN
              + (long) BYTES_PER_CHARACTER * key.shape().text().length()
              + recorder.weight();
    }
  }

  PlannedStatement statement() {
    return statement;
  }

  PlanDependencies dependencies() {
    return dependencies;
  }

  /** In bytes. */
  long weight() {
    return weight;
  }

  boolean isValidFor(Object schemaVersion) {
    return validFor.contains(schemaVersion);
  }

  void markValidFor(Object schemaVersion) {
    validFor.add(schemaVersion);
  }

  /** The probes that its last execution began with. */
  List<Request> opening() {
    return opening;
  }

  /** A use that only describes the result has sent none. */
  void openedWith(List<Request> probes) {
    opening = probes.isEmpty() ? opening : probes;
  }

  /** Whether its first query may be sent before it is known to be right. */
  boolean isSpeculative() {
    return Boolean.TRUE.equals(repeatsHarmlessly);
  }

  /** Takes a backend on which the dependencies hold. */
  void learnEffects(Backend backend) {
    if (repeatsHarmlessly == null) {
      repeatsHarmlessly =
          statement.semantics().transactions().readsHarmlessly(statement.source(), backend);
    }
  }
}
