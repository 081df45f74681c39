package org.dormer.rewriter.dialect.mysql;

import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Version;

/** Which release of MySQL or MariaDB a server is. */
record ServerVersion(boolean mariadb, int version) {
  /** What MariaDB 10 puts before its version, for the sake of old replicas. */
  private static final String MARIADB_PREFIX = "5.5.5-";

  static ServerVersion of(Product product) {
    String version = product.version();
    return new ServerVersion(
        (product.name() + version).contains("MariaDB"),
        Version.parse(
            version.startsWith(MARIADB_PREFIX + "1")
                ? version.substring(MARIADB_PREFIX.length())
                : version));
  }

  boolean hasWindows() {
    return version >= (mariadb ? 10_02_00 : 8_00_02);
  }

  /** Whether it has MySQL 5's parser and optimizer, as MariaDB does up to 10.1. */
  boolean isLikeMySql5() {
    return !hasWindows();
  }

  boolean hasJsonType() {
    return !mariadb && version >= 5_07_08;
  }

  boolean hasFractionalSeconds() {
    return version >= (mariadb ? 5_03_00 : 5_06_04);
  }

  /** Whether a constant is rounded for comparison with a BIGINT column, so that 3 &lt;= 2.5. */
  boolean roundsBesideBigint() {
    return version < 5_06_00;
  }

  /** Whether a LIMIT has a say in which index finds the rows, even if they are all sorted after. */
  boolean filtersByLimit() {
    return mariadb || version < 5_07_00;
  }

  boolean hasSemiJoins() {
    return version >= (mariadb ? 5_03_00 : 5_06_05);
  }

  /** Whether EXPLAIN has the columns {@code partitions} and {@code filtered}. */
  boolean explainsPartitions() {
    return !mariadb && version >= 5_07_03;
  }

  boolean hasTypedLiterals() {
    return version >= (mariadb ? 10_00_00 : 5_06_04);
  }

  boolean hasWeightString() {
    return version >= (mariadb ? 10_00_05 : 5_06_00);
  }

  String isolationVariable() {
    return version >= (mariadb ? 11_01_00 : 8_00_00) ? "@@transaction_isolation" : "@@tx_isolation";
  }

  boolean isMySql8() {
    return !mariadb && version >= 8_00_00;
  }
}
