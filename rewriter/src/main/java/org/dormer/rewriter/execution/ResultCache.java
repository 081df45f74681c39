package org.dormer.rewriter.execution;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.jspecify.annotations.Nullable;

/**
 * What an execution has computed. Each entry lasts until some correlated rows that went into it
 * change.
 */
final class ResultCache {
  private record Entry(Object value, Set<CorrelatedRows> read) {}

  private final Map<Object, Entry> entries = new HashMap<>();
  private final Map<CorrelatedRows, Optional<Batch>> provided = new HashMap<>();

  /** For each entry that is being computed, the correlated rows that it has read so far. */
  private final Deque<Set<CorrelatedRows>> computing = new ArrayDeque<>();

  <T> T get(Object key, Class<T> type, Supplier<T> computation) {
    Entry entry = entries.get(key);
    if (entry == null) {
      Set<CorrelatedRows> read = new HashSet<>();
      computing.push(read);
      try {
        entry = new Entry(computation.get(), read);
      } finally {
        computing.pop();
      }
      entries.put(key, entry);
    }
    noteRead(entry.read());
    return type.cast(entry.value());
  }

  void provide(CorrelatedRows target, @Nullable Batch rows) {
    provided.put(target, Optional.ofNullable(rows));
    entries
        .values()
        .removeIf(
            entry -> {
              if (entry.read().contains(target) && entry.value() instanceof RowStore store) {
                store.close();
              }
              return entry.read().contains(target);
            });
  }

  Optional<Batch> provided(CorrelatedRows target) {
    noteRead(Set.of(target));
    return provided.getOrDefault(target, Optional.empty());
  }

  void close() {
    for (Entry entry : entries.values()) {
      if (entry.value() instanceof RowStore store) {
        store.close();
      }
    }
  }

  private void noteRead(Set<CorrelatedRows> read) {
    computing.forEach(pending -> pending.addAll(read));
  }
}
