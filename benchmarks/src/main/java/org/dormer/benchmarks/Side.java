package org.dormer.benchmarks;

import java.util.Locale;

/** The ways to answer a query, in the order of their turns. Those that are trusted come first. */
enum Side {
  FETCH,
  NATIVE,
  NATIVE_PREPARED,
  DUCKDB,
  DRIVER,
  PREPARED,
  PROXY,
  PROXY_PREPARED,
  CALCITE,
  VARIABLES,
  SUBQUERY;

  boolean isDormer() {
    return this == DRIVER || this == PREPARED || this == PROXY || this == PROXY_PREPARED;
  }

  /** As it is written on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
