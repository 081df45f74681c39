package org.dormer.rewriter.session.cache;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.execution.UploadRefusedException;
import org.dormer.rewriter.optimizer.RuleSet;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.StatementTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Gets one connection its plans. One from the {@link PlanCache} is used only after its dependencies
 * have been checked on this connection, so none outlasts a change to a table or a right.
 */
public final class SessionPlans {
  /** A longer statement takes much memory, and seldom comes again. */
  private static final int MAX_CACHED_LENGTH = 16 << 10;

  private final Dialect dialect;
  private final MemoryBudget budget;
  private final Supplier<?> dataSource;
  private final RuleSet enabled = RuleSet.configured();
  private @Nullable Shared shared;
  private long schemaChanges;
  private List<Object> counters = List.of();

  /**
   * Stands for this connection's schema while the counters stay the same. It is compared by
   * identity, since equal counters on two connections mean nothing.
   */
  private Object schemaVersion = new Object();

  /** What is looked up for the first statement that needs a plan. */
  private record Shared(PlanCache cache, Object dataSource) {}

  /** Loads nothing of the cache. */
  public SessionPlans(Dialect dialect, MemoryBudget budget, Supplier<?> dataSource) {
    this.dialect = dialect;
    this.budget = budget;
    this.dataSource = dataSource;
  }

  public static boolean isWorthCaching(String sql) {
    return sql.length() <= MAX_CACHED_LENGTH;
  }

  /** Notes that the connection itself may have changed a definition or a setting. */
  public void noteSchemaChange() {
    schemaChanges++;
  }

  /**
   * Does one execution's work.
   *
   * @param work is given the plan, and the backend to run it on
   */
  public <T> T use(
      StatementTemplate template,
      DialectSettings settings,
      long maxRows,
      Backend connection,
      BiFunction<PlannedStatement, Backend, T> work) {
    return use(
        template,
        new PlanKey(template.shape(), maxRows, settings, enabled, shared().dataSource()),
        connection,
        work);
  }

  private <T> T use(
      StatementTemplate template,
      PlanKey key,
      Backend connection,
      BiFunction<PlannedStatement, Backend, T> work) {
    Backend backend = new TemplateBackend(connection, template);
    readSchemaVersion(connection);
    CachedPlan plan;
    try {
      plan = checkOut(key, backend);
    } catch (StatementException refusal) {
      // The message is to quote the statement's own text, not its shape.
      StatementTemplate verbatim = template.verbatim();
      if (verbatim.shape().equals(template.shape())) {
        throw refusal;
      }
      return use(verbatim, key.with(verbatim.shape(), key.rules()), connection, work);
    }
    T result;
    try {
      result = work.apply(plan.statement(), backend);
    } catch (StatementException failure) {
      // Left as text, a WITH query is slower, but its rows need no temporary table.
      if (failure instanceof UploadRefusedException
          && key.rules().has(RuleSet.SHARING)
          && plan.statement().plan().sharesRows()) {
        return use(
            template,
            key.with(key.shape(), key.rules().without(RuleSet.SHARING)),
            connection,
            work);
      }
      throw template.relocate(failure);
    }
    // After a failure, the plan is dropped.
    if (plan.dependencies().repeatable() && isWorthCaching(key.shape().text())) {
      shared().cache().put(key, plan);
    }
    return result;
  }

  private void readSchemaVersion(Backend backend) {
    List<Object> current =
        List.of(dialect.schemaVersions().version(backend, schemaChanges > 0), schemaChanges);
    if (!current.equals(counters)) {
      counters = current;
      schemaVersion = new Object();
    }
  }

  private CachedPlan checkOut(PlanKey key, Backend backend) {
    CachedPlan plan = shared().cache().take(key).orElse(null);
    boolean sameSchema = plan != null && plan.isValidFor(schemaVersion);
    if (plan == null || !plan.dependencies().hold(backend, dialect, sameSchema)) {
      shared().cache().countPlan();
      plan = new CachedPlan(key, dialect, backend);
    }
    if (!plan.isValidFor(schemaVersion) && dialect.schemaVersions().areVersioned(backend)) {
      plan.markValidFor(schemaVersion);
    }
    return plan;
  }

  private Shared shared() {
    if (shared == null) {
      shared = new Shared(PlanCache.of(budget), dataSource.get());
    }
    return shared;
  }
}
