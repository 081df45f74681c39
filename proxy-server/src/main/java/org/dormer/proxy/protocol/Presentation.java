package org.dormer.proxy.protocol;

import java.util.Arrays;
import java.util.List;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * How a session's {@code character_set_results} shows columns.
 *
 * @param results null to leave each column in its own character set
 */
record Presentation(@Nullable CharacterSet results) {
  private static final long LONGEST = 0xffffffffL;

  /** The bytes that follow the names and MariaDB's extension. */
  private static final int FIXED_FIELDS = 13;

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
    Payload out = new Payload();
    for (String name :
        List.of(
            "def",
            column.schema(),
            column.table(),
            column.originalTable(),
            column.name(),
            column.originalName())) {
      out.sized(names().encode(name));
    }
    boolean lacksExtension =
        Capability.has(capabilities, Capability.EXTENDED_TYPES) && column.extension().isEmpty();
    byte[] whole = column.toPayload();
    return out.integer(0, lacksExtension ? 1 : 0)
        .raw(
            Arrays.copyOfRange(
                whole, whole.length - FIXED_FIELDS - column.extension().length(), whole.length))
        .toBytes();
  }
}
