package org.dormer.proxy.protocol;

import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * Encodes columns according to a session's {@code character_set_results}.
 *
 * @param results null to leave each column in its own character set
 */
record ResultCharset(@Nullable CharacterSet results) {
  private static final long LONGEST = 0xffffffffL;

  /** The character set of names and messages. */
  CharacterSet names() {
    return results == null ? CharacterSet.UTF8MB4 : results;
  }

  ValueEncoder encoder(Column column, boolean binary) {
    ColumnDefinition own = ColumnDefinition.of(column);
    CharacterSet stored = CharacterSet.ofCollation(own.collation()).orElse(CharacterSet.UTF8MB4);
    // MySQL calls JSON binary, and yet converts it like text.
    boolean json = column.type().name() == SqlType.JSON && own.hasBinaryCollation();
    if (results == null || results == stored || column.type().encoding() != Encoding.TEXT) {
      return new ValueEncoder(own, stored.codec(), column.type(), binary);
    }
    ColumnDefinition converted =
        new ColumnDefinition(
            own.schema(),
            own.table(),
            own.originalTable(),
            own.name(),
            own.originalName(),
            own.extension(),
            results.defaultCollation(),
            Math.min(LONGEST, own.length() / stored.widest() * results.widest()),
            own.type(),
            own.flags(),
            own.decimals());
    return new ValueEncoder(
        json ? own : converted,
        (results == CharacterSet.BINARY ? stored : results).codec(),
        column.type(),
        binary);
  }

  byte[] toPayload(ColumnDefinition column, long capabilities) {
    return column.toPayload(
        names()::encode, Capability.has(capabilities, Capability.EXTENDED_TYPES));
  }
}
