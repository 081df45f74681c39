package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.IntStream;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.proxy.protocol.CharacterSet;
import org.dormer.rewriter.syntax.StatementSize;

/**
 * The heap that one client's statements take while they run or stay prepared. Their tokens are many
 * times the size of their text and cannot spill, so a statement that finds no room is refused.
 */
public final class StatementMemory {
  /** Of the whole process, as the heap is. Rows have a quarter of it by default. */
  private static final MemoryBudget ALL = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

  /** The packet, the decoded text, and the copies on the way to the translation. */
  private static final long PER_BYTE = 8;

  /** One character beyond ASCII can double the size of every string that holds it. */
  private static final long PER_BYTE_OF_WIDE_TEXT = 20;

  /** A token, its two strings, and its places in the lists. */
  private static final long PER_TOKEN = 140;

  private final Reservation held = ALL.reserve();

  /** A statement, and the memory for it. Close it once. */
  public record Admitted(ClientStatement statement, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  public Admitted admit(byte[] sql, CharacterSet charset, Flavor flavor) throws SQLException {
    boolean wide = IntStream.range(0, sql.length).anyMatch(i -> sql[i] < 0);
    long bytes = take((wide ? PER_BYTE_OF_WIDE_TEXT : PER_BYTE) * sql.length, 0);
    try {
      String source = charset.decode(sql);
      bytes += take(PER_TOKEN * StatementSize.tokens(source, flavor.grammar()), bytes);
      long taken = bytes;
      return new Admitted(new ClientStatement(source, charset, flavor), () -> held.shrink(taken));
    } catch (SQLException | RuntimeException | Error e) {
      held.shrink(bytes);
      throw e;
    }
  }

  private long take(long bytes, long taken) throws SQLException {
    if (!held.tryGrow(bytes)) {
      throw Failure.OUT_OF_RESOURCES.because(
          String.format(
              Locale.ROOT,
              "The gateway needs %,d KB or more to read this statement, and a client gets at most"
                  + " three quarters of what the others leave of %,d KB. Send shorter statements,"
                  + " close prepared ones, or give the proxy a larger heap (-Xmx).",
              (taken + bytes) >> 10,
              ALL.capacity() >> 10));
    }
    return bytes;
  }

  /** Gives back what is still held. */
  public void clear() {
    held.clear();
  }
}
