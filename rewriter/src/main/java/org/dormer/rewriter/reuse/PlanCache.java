package org.dormer.rewriter.reuse;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;

/**
 * The plans of one connection's latest statements. A plan is used again only after its {@link
 * Premises} have been confirmed on that connection, so it never outlasts a change to a table, a
 * setting or a right, whoever makes it.
 */
public final class PlanCache {
  private static final int CAPACITY = 64;

  private final Dialect dialect;

  /**
   * The least recently used comes first. When memory is short, they give way to running queries.
   */
  private final Map<Object, SoftReference<KeptPlan>> plans = new LinkedHashMap<>();

  private long redefinitions;

  public PlanCache(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Notes that the connection itself may have changed a definition or a setting. */
  public void noteRedefinition() {
    redefinitions++;
  }

  /**
   * Does one execution's work.
   *
   * @param work is given the plan, and the backend to run it on
   */
  public <T> T use(Request request, BiFunction<Prepared, Backend, T> work) {
    Optional<Object> key =
        request.literals().shape().map(shape -> List.of(shape, request.maxRows()));
    Optional<Object> version =
        dialect.definitionsVersion(request.backend()).map(read -> List.of(read, redefinitions));
    // A plan is out of the cache while it runs, and stays out if that fails.
    KeptPlan plan =
        key.map(plans::remove)
            .map(SoftReference::get)
            .filter(kept -> kept.suits(request, version))
            .orElseGet(() -> new KeptPlan(request, dialect, version));
    T result = plan.run(work);
    if (key.isPresent() && plan.canBeConfirmed()) {
      plans.put(key.get(), new SoftReference<>(plan));
      if (plans.size() > CAPACITY) {
        plans.remove(plans.keySet().iterator().next());
      }
    }
    return result;
  }
}
