package org.dormer.evaluator.spill;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.dormer.evaluator.EvaluationException;

/**
 * The disk under a spill directory, which a database may share. All queries of the process together
 * take at most half of the room that other programs leave, and never the last of it. Thread-safe.
 */
public final class SpillDisk {
  /** A twentieth of a disk stays free, but no more than this. */
  private static final long MAX_KEPT_FREE = 1L << 30;

  private static final Map<Path, SpillDisk> BY_DIRECTORY = new ConcurrentHashMap<>();

  private final File directory;
  private long taken;

  SpillDisk(File directory) {
    this.directory = directory;
  }

  public static SpillDisk under(Path directory) {
    return BY_DIRECTORY.computeIfAbsent(directory, unused -> new SpillDisk(directory.toFile()));
  }

  /**
   * How much more may be spilled now. The disk is asked each time, since others fill it too.
   *
   * @param limit the most that one query may have, or {@link Long#MAX_VALUE}. If it was set to more
   *     than half of the room, all queries together may have that much
   */
  public synchronized long room(long limit) {
    long size = directory.getTotalSpace();
    if (size == 0) {
      return limit; // The file system does not tell, or the first write will say what is wrong.
    }
    long free = directory.getUsableSpace();
    long share = Math.max(free / 2 + taken / 2, limit == Long.MAX_VALUE ? 0 : limit);
    long spare = free - Math.min(size / 20, MAX_KEPT_FREE);
    return Math.max(0, Math.min(limit, Math.min(share - taken, spare)));
  }

  /** Lets a file grow. */
  synchronized void take(long bytes, long limit) {
    if (bytes > room(limit)) {
      throw new EvaluationException(
          EvaluationException.Reason.LIMIT_EXCEEDED,
          ("Spilling more would leave too little of the disk under %s: queries hold %d MB there,"
                  + " and %d MB are free. Make room, name a larger disk in dormer.spillDir, or"
                  + " raise dormer.memory.")
              .formatted(directory, taken >> 20, directory.getUsableSpace() >> 20));
    }
    taken += bytes;
  }

  synchronized void giveBack(long bytes) {
    taken -= bytes;
  }
}
