package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.rewriter.syntax.StatementSize;

/**
 * The heap that one client's running statement takes, or its prepared ones. Their tokens are many
 * times the size of their text and cannot spill. So a statement that finds no room waits for those
 * that are running, and is refused if that does not help. The first 256 KB are always there.
 */
public final class StatementMemory {
  /** Of the whole process, as the heap is. Rows have a quarter of it by default. */
  private static final MemoryBudget ALL = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

  private static final LargeStatements RUNNING = new LargeStatements();

  /** The packet, and the masked copy in which its tokens are counted. */
  private static final long PER_BYTE_AT_FIRST = 3;

  /** The packet, the decoded text, and the copies on the way to the translation. */
  private static final long PER_BYTE = 8;

  /** One character beyond ASCII can double the size of every string that holds it. */
  private static final long PER_BYTE_OF_WIDE_TEXT = 20;

  /** A token, its two strings, and its places in the lists. */
  private static final long PER_TOKEN = 140;

  private final Reservation held;
  private final boolean brief;

  private StatementMemory(double share, boolean brief) {
    held = ALL.reserve(share);
    this.brief = brief;
  }

  /** For one statement at a time. It may take all that is left, since it soon gives it back. */
  public static StatementMemory forQueries() {
    return new StatementMemory(1, true);
  }

  public static StatementMemory forPrepared() {
    return new StatementMemory(0.75, false);
  }

  /** A statement, and the memory for it. Close it once. */
  public record Admitted(ClientStatement statement, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  public Admitted admit(byte[] sql, CharacterSet charset, DatabaseKind databaseKind)
      throws SQLException {
    Runnable release = take(sql, charset, databaseKind);
    try {
      return new Admitted(new ClientStatement(charset.decode(sql), charset, databaseKind), release);
    } catch (SQLException | RuntimeException | Error e) {
      release.run();
      throw e;
    }
  }

  /** Returns the way to give the memory back. A statement that waits holds only its packet. */
  private Runnable take(byte[] sql, CharacterSet charset, DatabaseKind databaseKind)
      throws SQLException {
    boolean wide = IntStream.range(0, sql.length).anyMatch(i -> sql[i] < 0);
    long forText = (wide ? PER_BYTE_OF_WIDE_TEXT : PER_BYTE) * sql.length;
    if (forText > ALL.capacity() || !held.tryGrow(PER_BYTE_AT_FIRST * sql.length)) {
      throw noRoom(forText);
    }
    long bytes =
        forText
            + PER_TOKEN * StatementSize.tokens(charset.maskMultibyte(sql), databaseKind.grammar());
    held.shrink((PER_BYTE_AT_FIRST - 1) * sql.length);
    boolean large = brief && bytes > ALL.allowance();
    BooleanSupplier grow = () -> held.tryGrow(bytes - sql.length);
    boolean granted =
        (!large && grow.getAsBoolean()) || (bytes <= ALL.capacity() && RUNNING.await(grow, large));
    if (!granted) {
      held.shrink(sql.length);
      throw noRoom(bytes);
    }
    return () -> {
      held.shrink(bytes);
      if (large) {
        RUNNING.end();
      }
    };
  }

  private static SQLException noRoom(long bytes) {
    return MySqlError.OUT_OF_RESOURCES.because(
        String.format(
            Locale.ROOT,
            "The gateway needs %,d KB or more to read this statement, and all statements together"
                + " get %,d KB. Send shorter statements, close prepared ones, or give the proxy a"
                + " larger heap (-Xmx).",
            bytes >> 10,
            ALL.capacity() >> 10));
  }

  /** Gives back what is still held. */
  public void clear() {
    held.clear();
  }
}
