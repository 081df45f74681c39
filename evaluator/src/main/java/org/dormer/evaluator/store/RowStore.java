package org.dormer.evaluator.store;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Rows by position: in memory while a reservation lasts, and on disk after that. */
public final class RowStore implements AutoCloseable {
  /** Reading one spilled row costs a read of about this many bytes. */
  private static final int SPILLED_PAGE_BYTES = 64 << 10;

  private static final Batch NO_ROWS = new Batch(List.of(), 0);
  private static final Page DISCARDED = new Page.InMemory(0, NO_ROWS);

  private final Workspace workspace;
  private final Reservation memory;
  private final List<Page> pages = new ArrayList<>();
  private final PageCache cache = new PageCache();
  private long size;

  /** The pages before this one have been discarded, and wait to be removed from the list. */
  private int firstPage;

  /** An empty store. Several may share one reservation. */
  public RowStore(Workspace workspace, Reservation memory) {
    this.workspace = workspace;
    this.memory = memory;
  }

  /** Reads and closes {@code input}. Reading the store later passes no checkpoint. */
  public static RowStore drain(Rows input, Workspace workspace) {
    RowStore store = new RowStore(workspace, workspace.reserveForResult());
    try (input) {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        workspace.checkpoint();
        store.append(batch);
      }
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    return store;
  }

  /** The number of rows appended, discarded ones included. */
  public long size() {
    return size;
  }

  public void append(Batch rows) {
    Ticket.claim(rows.byteSize());
    Batch batch = rows.compact();
    if (memory.tryKeep(batch, batch.footprint())) {
      pages.add(new Page.InMemory(size, batch));
    } else {
      int pieces = (int) (batch.byteSize() / SPILLED_PAGE_BYTES) + 1;
      int step = (batch.size() + pieces - 1) / pieces;
      for (int from = 0; from < batch.size(); from += step) {
        Batch piece = batch.slice(from, Math.min(batch.size(), from + step));
        pages.add(new Page.OnDisk(size + from, workspace.spill(piece)));
      }
    }
    size += batch.size();
  }

  /** Frees what it can of the rows before {@code row}, which must not be sought again. */
  public void discardBefore(long row) {
    for (int end = row < size ? pageOf(row) : pages.size(); firstPage < end; firstPage++) {
      Page page = pages.set(firstPage, DISCARDED);
      if (page instanceof Page.OnDisk spilled) {
        cache.forget(spilled.batch());
        spilled.batch().free();
      } else {
        memory.shrink(load(page).footprint());
      }
    }
    if (2 * firstPage > pages.size()) {
      pages.subList(0, firstPage).clear();
      firstPage = 0;
    }
  }

  /** All the rows, from the first. Closing the scan leaves the store open. */
  public Rows scan() {
    return new Rows() {
      private long position;

      @Override
      public @Nullable Batch next() {
        if (position == size) {
          return null;
        }
        // No page is read twice, so the cache would only hold memory.
        Page page = pages.get(pageOf(position));
        Batch batch = page instanceof Page.OnDisk spilled ? spilled.batch().read() : load(page);
        position += batch.size();
        return batch;
      }

      @Override
      public void close() {}
    };
  }

  public Cursor cursor() {
    return new Cursor();
  }

  @Override
  public void close() {
    discardBefore(size);
  }

  private int pageOf(long row) {
    if (pages.isEmpty() || row < pages.get(firstPage).start() || row >= size) {
      throw new IndexOutOfBoundsException("Row " + row + " is not in the store");
    }
    int low = firstPage;
    int high = pages.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (pages.get(middle).start() <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private Batch load(Page page) {
    return page instanceof Page.OnDisk spilled
        ? cache.read(spilled.batch())
        : ((Page.InMemory) page).batch();
  }

  /** A position in the store. It holds the page around that row. */
  public final class Cursor {
    private Batch page = NO_ROWS;
    private Vector[] columns = {};
    private long start;
    private long end;
    private int index;

    private Cursor() {}

    /** Moves to a row, counted from 0. */
    public void seek(long row) {
      if (row < start || row >= end) {
        turnTo(pages.get(pageOf(row)));
      }
      index = (int) (row - start);
    }

    /** The vector that holds the current row's value, at {@link #index}. */
    public Vector column(int column) {
      return columns[column];
    }

    /** The batch that holds the current row, at {@link #index}. */
    public Batch page() {
      return page;
    }

    public int index() {
      return index;
    }

    private void turnTo(Page next) {
      page = load(next);
      columns = page.columns().toArray(new Vector[0]);
      start = next.start();
      end = start + page.size();
    }
  }
}
