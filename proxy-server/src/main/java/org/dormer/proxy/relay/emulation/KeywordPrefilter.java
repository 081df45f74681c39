package org.dormer.proxy.relay.emulation;

import io.netty.buffer.ByteBuf;
import io.netty.util.ByteProcessor;

/**
 * Scans a statement's bytes for the keywords that may need emulation. It also matches within
 * strings and comments, so it has false positives but no false negatives.
 */
final class KeywordPrefilter implements ByteProcessor {
  private static final long OVER = pack("OVER");
  private static final long WINDOW = pack("WINDOW");
  private static final long WITH = pack("WITH");
  private static final long FOUND_ROWS = pack("FOUND_ROWS");
  private static final long ROW_COUNT = pack("ROW_COUNT");
  private static final long KILL = pack("KILL");
  private static final long COMMITTED = pack("COMMITTED");
  private static final long UNCOMMITTED = pack("UNCOMMITTED");
  private static final long RECURSION_DEPTH = pack("CTE_MAX_RECURSION_DEPTH");

  /** The last letters, five bits each, in which case makes no difference. */
  private long word;

  private KeywordPrefilter() {}

  static boolean occurIn(ByteBuf bytes, int from) {
    KeywordPrefilter scan = new KeywordPrefilter();
    return bytes.forEachByte(from, bytes.writerIndex() - from, scan) >= 0 || scan.isKeyword();
  }

  @Override
  public boolean process(byte next) {
    if ((char) ((next | 0x20) - 'a') < 26 || next == '_') {
      word = word << 5 | (next & 31);
      return true;
    }
    boolean found = isKeyword();
    word = 0;
    return !found;
  }

  private boolean isKeyword() {
    return word == OVER
        || word == WINDOW
        || word == WITH
        || word == FOUND_ROWS
        || word == ROW_COUNT
        || word == KILL
        || word == COMMITTED
        || word == UNCOMMITTED
        || word == RECURSION_DEPTH;
  }

  private static long pack(String word) {
    return word.chars().asLongStream().reduce(0, (packed, letter) -> packed << 5 | (letter & 31));
  }
}
