package org.dormer.driver.result;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.dormer.rewriter.session.QueryResult;

/**
 * A result set's hold on its memory and spill files. It ends with the result set, with the
 * connection, or after the result set was found unreachable.
 *
 * <p>A {@code Cleaner} would keep a thread alive. Instead, every statement of any connection first
 * ends the abandoned leases, which is also when their memory is wanted.
 */
public final class Lease extends PhantomReference<Object> {
  private static final ReferenceQueue<Object> ABANDONED = new ReferenceQueue<>();

  /** Keeps leases reachable even when their whole connection was abandoned. */
  private static final Set<Lease> ALL = ConcurrentHashMap.newKeySet();

  private final QueryResult result;
  private final Set<Lease> ofConnection;
  private volatile boolean ended;

  Lease(Object holder, QueryResult result, Set<Lease> ofConnection) {
    super(holder, ABANDONED);
    this.result = result;
    this.ofConnection = ofConnection;
    ALL.add(this);
    ofConnection.add(this);
  }

  public static void endAbandoned() {
    for (Object lease = ABANDONED.poll(); lease != null; lease = ABANDONED.poll()) {
      ((Lease) lease).end();
    }
  }

  /** Frees rows that will not be read again, while their result set stays open. */
  void freeRows() {
    result.close();
  }

  boolean hasEnded() {
    return ended;
  }

  public void end() {
    ended = true;
    ALL.remove(this);
    ofConnection.remove(this);
    result.close();
  }
}
