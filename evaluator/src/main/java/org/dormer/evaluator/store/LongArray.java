package org.dormer.evaluator.store;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.SpilledBatch;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * An array of any length that can be changed. The pages for which there is no memory are on disk.
 */
public final class LongArray {
  /** Small, as a miss in a scattered array moves a page for the sake of one element. */
  private static final int PAGE_BITS = 9;

  private static final int PAGE_LENGTH = 1 << PAGE_BITS;
  private static final long PAGE_BYTES = (long) Long.BYTES * PAGE_LENGTH;

  /** So many pages are outside the budget, so that a few readers can each keep their place. */
  private static final int FREE_PAGES = 16;

  /** Larger arrays are kept in pages even if they fit, as the heap may have no gap for them. */
  private static final int MAX_WHOLE_LENGTH = 1 << 22;

  private final Workspace workspace;
  private final Reservation memory;

  /** All the elements, if they fit. There are no pages then. */
  private long @Nullable [] whole;

  private long reserved;
  private long[] @Nullable [] pages = new long[0][];
  private @Nullable SpilledBatch[] spilled = {};
  private boolean[] changed = {};

  /** The numbers of the pages in memory: a ring, in which the oldest gives way. */
  private int[] resident = {};

  private long loads;

  /** An array of no elements. */
  public LongArray(Workspace workspace, Reservation memory) {
    this.workspace = workspace;
    this.memory = memory;
  }

  /** Becomes so many zeros. A length of 0 gives back all memory and disk space. */
  public void reset(long length) {
    Arrays.stream(spilled).filter(Objects::nonNull).forEach(SpilledBatch::free);
    memory.shrink(reserved);
    int count = Math.toIntExact((length + PAGE_LENGTH - 1) >> PAGE_BITS);
    int held = count;
    while (held > FREE_PAGES && !memory.tryGrow(chargeFor(held))) {
      held = Math.max(FREE_PAGES, held - held / 4);
    }
    reserved = chargeFor(held);
    whole = null;
    if (held == count && length <= MAX_WHOLE_LENGTH) {
      whole = new long[(int) length];
      count = 0;
      held = 0;
    }
    pages = new long[count][];
    spilled = new SpilledBatch[count];
    changed = new boolean[count];
    resident = new int[held];
    loads = 0;
  }

  /** Whether no page will ever be on disk. */
  public boolean fitsInMemory() {
    return resident.length == pages.length;
  }

  public long get(long index) {
    return whole != null ? whole[(int) index] : page(index)[(int) index & (PAGE_LENGTH - 1)];
  }

  public void set(long index, long value) {
    if (whole != null) {
      whole[(int) index] = value;
    } else {
      setInPage(index, value);
    }
  }

  private void setInPage(long index, long value) {
    page(index)[(int) index & (PAGE_LENGTH - 1)] = value;
    changed[(int) (index >> PAGE_BITS)] = true;
  }

  private static long chargeFor(int pages) {
    return Math.max(0, pages - FREE_PAGES) * PAGE_BYTES;
  }

  private long[] page(long index) {
    long[] page = pages[(int) (index >> PAGE_BITS)];
    return page != null ? page : load((int) (index >> PAGE_BITS));
  }

  private long[] load(int number) {
    workspace.checkpoint();
    int place = (int) (loads % resident.length);
    if (loads++ >= resident.length) {
      evict(resident[place]);
    }
    resident[place] = number;
    long[] page = new long[PAGE_LENGTH];
    SpilledBatch copy = spilled[number];
    if (copy != null) {
      Arrays.setAll(page, copy.read().column(0)::integer);
    }
    pages[number] = page;
    return page;
  }

  private void evict(int number) {
    if (changed[number]) {
      SpilledBatch stale = spilled[number];
      Vector values = Vector.ofIntegers(Objects.requireNonNull(pages[number]));
      spilled[number] = workspace.spill(new Batch(List.of(values), PAGE_LENGTH));
      changed[number] = false;
      if (stale != null) {
        stale.free();
      }
    }
    pages[number] = null;
  }
}
