package org.dormer.rewriter.plan;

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
import org.dormer.rewriter.relation.RowSource;
import org.jspecify.annotations.Nullable;

/** What a run has computed. Each entry lasts until some given rows that went into it change. */
final class Memo {
  private record Entry(Object value, Set<RowSource.CorrelatedRows> read) {}

  private final Map<Object, Entry> entries = new HashMap<>();
  private final Map<RowSource.CorrelatedRows, Optional<Batch>> givens = new HashMap<>();

  /** For each entry that is being computed, the given rows that it has read so far. */
  private final Deque<Set<RowSource.CorrelatedRows>> computing = new ArrayDeque<>();

  <T> T get(Object key, Class<T> type, Supplier<T> computation) {
    Entry entry = entries.get(key);
    if (entry == null) {
      Set<RowSource.CorrelatedRows> read = new HashSet<>();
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

  void give(RowSource.CorrelatedRows given, @Nullable Batch rows) {
    givens.put(given, Optional.ofNullable(rows));
    entries
        .values()
        .removeIf(
            entry -> {
              if (entry.read().contains(given) && entry.value() instanceof RowStore store) {
                store.close();
              }
              return entry.read().contains(given);
            });
  }

  Optional<Batch> given(RowSource.CorrelatedRows given) {
    noteRead(Set.of(given));
    return givens.getOrDefault(given, Optional.empty());
  }

  void close() {
    for (Entry entry : entries.values()) {
      if (entry.value() instanceof RowStore store) {
        store.close();
      }
    }
  }

  private void noteRead(Set<RowSource.CorrelatedRows> read) {
    computing.forEach(pending -> pending.addAll(read));
  }
}
