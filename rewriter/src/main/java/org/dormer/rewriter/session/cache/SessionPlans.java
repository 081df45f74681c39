package org.dormer.rewriter.session.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.execution.UploadRefusedException;
import org.dormer.rewriter.optimizer.RuleSet;
import org.dormer.rewriter.session.cache.PipeliningBackend.Checks;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.StatementTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Gets one connection its plans. One from the {@link PlanCache} gives an answer only after its
 * dependencies have been checked on this connection, so none outlasts a change to a table or a
 * right.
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

  /** Empty if each request is to have a round trip of its own. */
  private final Optional<Sql> settingsProbe;

  /** Those of the last statement, which the next is likely to have too. */
  private @Nullable DialectSettings latest;

  private List<Object> counters = List.of();

  /**
   * Stands for this connection's schema while the counters stay the same. It is compared by
   * identity, since equal counters on two connections mean nothing.
   */
  private Object schemaVersion = new Object();

  /** What is looked up for the first statement that needs a plan. */
  private record Shared(PlanCache cache, Object dataSource) {}

  /** Ends an execution whose plan has failed its checks. */
  private static final class StalePlan extends RuntimeException {
    private static final long serialVersionUID = 1;

    StalePlan() {
      super(null, null, false, false);
    }
  }

  /** Loads nothing of the cache. */
  public SessionPlans(
      Dialect dialect, MemoryBudget budget, boolean pipelining, Supplier<?> dataSource) {
    settingsProbe = pipelining ? dialect.settingsProbe() : Optional.empty();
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
   * Like {@link #use}, with the plan for the last statement's settings. The settings and the plan's
   * dependencies are checked in one round trip, with the first call that the work makes.
   *
   * @param settings reads the session's
   * @return empty if there is no such plan or it is stale, and then nothing has been done
   */
  public <T> Optional<T> useKnown(
      StatementTemplate template,
      Supplier<DialectSettings> settings,
      long maxRows,
      Backend connection,
      BiFunction<PlannedStatement, Backend, T> work) {
    if (settingsProbe.isEmpty() || latest == null || !latest.grammar().equals(template.grammar())) {
      return Optional.empty();
    }
    PlanKey key = new PlanKey(template.shape(), maxRows, latest, enabled, shared().dataSource());
    CachedPlan plan = shared().cache().take(key).orElse(null);
    if (plan == null) {
      return Optional.empty();
    }
    Backend backend = new TemplateBackend(connection, template);
    List<Request> requests = new ArrayList<>(plan.dependencies().requests());
    requests.add(new Request.Probe(settingsProbe.get()));
    Runnable verify = () -> verify(plan, key, settings.get(), backend);
    Checks checks = new Checks(requests, verify, plan.opening(), plan::isSpeculative);
    try {
      return Optional.of(run(plan, checks, template, key, connection, work));
    } catch (StalePlan stale) {
      if (!key.settings().equals(latest)) {
        shared().cache().put(key, plan); // It may be right for other sessions.
      }
      return Optional.empty();
    }
  }

  private void verify(CachedPlan plan, PlanKey key, DialectSettings settings, Backend backend) {
    latest = settings;
    if (!settings.equals(key.settings()) || !plan.dependencies().hold(backend, dialect, false)) {
      throw new StalePlan();
    }
    plan.learnEffects(backend);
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
    latest = settings;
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
    return run(plan, null, template, key, connection, work);
  }

  /** Takes no checks for a plan that has passed them. */
  private <T> T run(
      CachedPlan plan,
      @Nullable Checks checks,
      StatementTemplate template,
      PlanKey key,
      Backend connection,
      BiFunction<PlannedStatement, Backend, T> work) {
    Backend backend = new TemplateBackend(connection, template);
    T result;
    try {
      result =
          settingsProbe.isEmpty()
              ? work.apply(plan.statement(), backend)
              : pipelined(plan, checks, backend, work);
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

  private static <T> T pipelined(
      CachedPlan plan,
      @Nullable Checks checks,
      Backend target,
      BiFunction<PlannedStatement, Backend, T> work) {
    try (PipeliningBackend backend = new PipeliningBackend(target, checks)) {
      T result;
      try {
        result = work.apply(plan.statement(), backend);
      } catch (RuntimeException failure) {
        backend.verify(); // The error of a stale plan is no answer either.
        throw failure;
      }
      backend.flush();
      plan.openedWith(backend.opening());
      return result;
    }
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
