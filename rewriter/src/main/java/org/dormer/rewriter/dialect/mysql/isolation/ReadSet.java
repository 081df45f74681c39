package org.dormer.rewriter.dialect.mysql.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Conflict;

/** The reads of an attempt that are yet to be validated. */
final class ReadSet {
  /** How many reads one statement checks. */
  private static final int AT_ONCE = 200;

  /** Past so much text, the earliest reads are checked early, and forgotten. */
  private static final long MAX_SIZE = 8 << 20;

  /** For the text around the conditions. */
  private static final int SPARE_BYTES = 4096;

  private final Deque<CheckedRead.Result> reads = new ArrayDeque<>();
  private final long maxPacket;
  private final boolean combines;
  private final Consumer<Sql> check;
  private long size;

  /**
   * Makes an empty set.
   *
   * @param combines whether a statement may read again what another part of it reads
   * @param check throws a {@link Conflict} if a condition is true
   */
  ReadSet(long maxPacket, boolean combines, Consumer<Sql> check) {
    this.maxPacket = maxPacket;
    this.combines = combines;
    this.check = check;
  }

  /** Keeps the memory bounded. Call it between reads. */
  void trim() {
    while (size > MAX_SIZE) {
      validateEarliest();
    }
  }

  void add(CheckedRead.Result read) {
    reads.add(read);
    size += read.size();
  }

  void clear() {
    reads.clear();
    size = 0;
  }

  /** Empties the set. Throws a {@link Conflict} if a read would now give other rows. */
  void validate() {
    while (!reads.isEmpty()) {
      validateEarliest();
    }
  }

  private void validateEarliest() {
    take(maxPacket, combines ? AT_ONCE : 1, 1).ifPresent(check);
  }

  /** Removes the earliest reads that fit beside a statement, as a condition for its guard. */
  Optional<Sql> takeFor(Sql statement) {
    return take(maxPacket - bytes(statement), combines ? AT_ONCE : 0, 0);
  }

  private Optional<Sql> take(long room, int most, int least) {
    List<Sql> conditions = new ArrayList<>();
    long bytes = SPARE_BYTES;
    while (!reads.isEmpty() && conditions.size() < most) {
      Optional<Sql> changed = reads.element().changed();
      bytes += changed.map(ReadSet::bytes).orElse(0);
      if (bytes > room && conditions.size() >= least) {
        break;
      }
      changed.ifPresent(conditions::add);
      size -= reads.remove().size();
    }
    return conditions.isEmpty() ? Optional.empty() : Optional.of(Sql.join(" OR ", conditions));
  }

  static int bytes(Sql sql) {
    return sql.text().getBytes(UTF_8).length;
  }
}
