package org.dormer.rewriter.session.cache;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that forgets the entry which was put longest ago. */
public final class Recent<K, V> {
  private static final int CAPACITY = 64;

  /** When memory is short, the values give way to running queries. */
  private final Map<K, SoftReference<V>> entries = new LinkedHashMap<>();

  /** Removes an entry. To keep it, put it back. */
  public @Nullable V take(K key) {
    SoftReference<V> value = entries.isEmpty() ? null : entries.remove(key);
    return value == null ? null : value.get();
  }

  public void put(K key, V value) {
    entries.put(key, new SoftReference<>(value));
    if (entries.size() > CAPACITY) {
      entries.remove(entries.keySet().iterator().next());
    }
  }
}
