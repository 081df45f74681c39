package org.dormer.benchmarks;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A file of queries, and the sides that run it unless the command line names others. */
enum Suite {
  WIDE,
  APPLICATION,
  PEERS,
  TPCDS,
  TARGETS;

  List<BenchmarkQuery> queries(EnginePair engine) throws IOException {
    return Workload.read(name().toLowerCase(Locale.ROOT) + ".sql", engine);
  }

  Set<Side> sides() {
    return switch (this) {
      case WIDE -> EnumSet.of(Side.NATIVE, Side.DRIVER, Side.PREPARED, Side.PROXY);
      case PEERS ->
          EnumSet.complementOf(
              EnumSet.of(Side.NATIVE_PREPARED, Side.PREPARED, Side.PROXY_PREPARED));
      case APPLICATION, TPCDS, TARGETS -> EnumSet.of(Side.NATIVE, Side.DRIVER, Side.PROXY);
    };
  }
}
