package org.dormer.rewriter.session.cache;

import java.util.List;
import java.util.function.BiFunction;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.syntax.Literals;

/**
 * The plans of one connection's latest statements. A plan is used again only after its {@link
 * PlanDependencies} have been confirmed on that connection, so it never outlasts a change to a
 * table or a setting, whoever makes it.
 */
public final class PlanCache {
  private final Dialect dialect;
  private final Recent<Object, CachedPlan> plans = new Recent<>();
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
  public <T> T use(Request request, BiFunction<PlannedStatement, Backend, T> work) {
    Object key = List.of(request.literals().shape(), request.maxRows());
    Object version =
        List.of(dialect.definitions().version(request.backend(), redefinitions > 0), redefinitions);
    // A plan is out of the cache while it runs, and stays out if that fails.
    CachedPlan plan = plans.take(key);
    if (plan == null || !plan.suits(request, version)) {
      plan = new CachedPlan(request, dialect, version);
    }
    T result = plan.run(work);
    if (plan.canBeConfirmed() && Literals.isWorthKeeping(request.sql())) {
      plans.put(key, plan);
    }
    return result;
  }
}
