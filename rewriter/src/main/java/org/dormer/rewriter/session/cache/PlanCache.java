package org.dormer.rewriter.session.cache;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.dormer.evaluator.spill.MemoryBudget;

/**
 * The idle plans of all the connections that share a memory budget. Thread-safe.
 *
 * <p>A plan is out of the cache while it runs, so only one thread has it at a time. A statement
 * that runs on several connections at once gets as many plans.
 */
public final class PlanCache {
  /** Room for a few plans however small the budget is. Like a query's allowance, it is extra. */
  private static final long ALLOWANCE = 512 << 10;

  /** Beyond that, the plans take at most one part in so many of the budget. */
  private static final int SHARE = 8;

  private static final long MAX_BYTES = 64 << 20;
  private static final Map<MemoryBudget, PlanCache> BY_BUDGET = new WeakHashMap<>();

  private final Cache<PlanKey, List<CachedPlan>> idle;
  private final long capacity;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong plansMade = new AtomicLong();

  private PlanCache(MemoryBudget budget) {
    capacity = Math.min(MAX_BYTES, ALLOWANCE + budget.capacity() / SHARE);
    idle =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1) // More segments would each get a part of the capacity.
            .maximumWeight(capacity)
            .weigher((PlanKey key, List<CachedPlan> plans) -> Math.toIntExact(weight(plans)))
            .removalListener(
                removal -> bytes.addAndGet(-weight(requireNonNull(removal.getValue()))))
            .build();
    budget.shareWith(() -> Math.max(0, bytes() - ALLOWANCE));
  }

  public static PlanCache of(MemoryBudget budget) {
    synchronized (BY_BUDGET) {
      return BY_BUDGET.computeIfAbsent(budget, PlanCache::new);
    }
  }

  private static long weight(List<CachedPlan> plans) {
    return plans.stream().mapToLong(CachedPlan::weight).sum();
  }

  /** Removes the plan that was put last, which is likeliest to be valid. */
  synchronized Optional<CachedPlan> take(PlanKey key) {
    List<CachedPlan> plans = idle.asMap().remove(key);
    if (plans == null) {
      return Optional.empty();
    } else if (plans.size() > 1) {
      store(key, List.copyOf(plans.subList(1, plans.size())));
    }
    return Optional.of(plans.get(0));
  }

  synchronized void put(PlanKey key, CachedPlan plan) {
    List<CachedPlan> plans = new ArrayList<>(List.of(plan));
    plans.addAll(idle.asMap().getOrDefault(key, List.of()));
    if (weight(plans) <= capacity) {
      store(key, plans);
    }
  }

  private void store(PlanKey key, List<CachedPlan> plans) {
    bytes.addAndGet(weight(plans));
    idle.put(key, plans);
  }

  void countPlan() {
    plansMade.incrementAndGet();
  }

  /** How often a statement had to be planned. */
  public long plansMade() {
    return plansMade.get();
  }

  /** An estimate of the memory that the idle plans hold. */
  public long bytes() {
    return bytes.get();
  }
}
