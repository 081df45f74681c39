package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;

/**
 * The forms in which this package reads the results of its probes, whatever the session's settings.
 */
final class ProbeTypes {
  static final DataType NUMBER = DataType.of(SqlType.BIGINT, 21, 0).asUnsigned();
  static final DataType BYTES = DataType.of(SqlType.BLOB, 16 << 20, 0);

  /** Overrides {@code sql_select_limit}. */
  static final String NO_LIMIT = "LIMIT 18446744073709551615";

  private ProbeTypes() {}

  /** Keeps names in UTF-8 under any {@code character_set_results}. */
  static String asBytes(String... texts) {
    return Stream.of(texts).map(text -> "CAST(" + text + " AS BINARY)").collect(joining(", "));
  }
}
