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

  /** Such a side runs only the queries that have a text for it. */
  boolean isEmulation() {
    return this == VARIABLES || this == SUBQUERY;
  }

  /** As it is written on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
