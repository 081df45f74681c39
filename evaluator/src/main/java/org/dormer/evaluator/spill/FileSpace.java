package org.dormer.evaluator.spill;

import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Decides where in a file things go, reusing freed places so that the file stays short. */
final class FileSpace {
  private record Gap(long offset, long length) {
    long end() {
      return offset + length;
    }
  }

  private final NavigableMap<Long, Gap> byOffset = new TreeMap<>();
  private final NavigableSet<Gap> byLength =
      new TreeSet<>(Comparator.comparingLong(Gap::length).thenComparingLong(Gap::offset));

  /** Nothing is in use from here on, and no gap ends here. */
  private long end;

  /** The offset of {@code length} bytes that are now in use. */
  long allocate(long length) {
    Gap gap = byLength.ceiling(new Gap(0, length));
    if (gap == null) {
      end += length;
      return end - length;
    }
    remove(gap);
    if (gap.length() > length) {
      add(new Gap(gap.offset() + length, gap.length() - length));
    }
    return gap.offset();
  }

  void free(long offset, long length) {
    long from = offset;
    long to = offset + length;
    Map.Entry<Long, Gap> before = byOffset.lowerEntry(from);
    if (before != null && before.getValue().end() == from) {
      from = before.getKey();
      remove(before.getValue());
    }
    Gap after = byOffset.get(to);
    if (after != null) {
      to = after.end();
      remove(after);
    }
    if (to == end) {
      end = from;
    } else {
      add(new Gap(from, to - from));
    }
  }

  private void add(Gap gap) {
    byOffset.put(gap.offset(), gap);
    byLength.add(gap);
  }

  private void remove(Gap gap) {
    byOffset.remove(gap.offset());
    byLength.remove(gap);
  }
}
