package org.dormer.benchmarks;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The table of timings, printed a line at a time because a full run takes minutes. */
final class Report {
  private final PrintWriter out;
  private final List<Timing> timings = new ArrayList<>();

  Report(PrintWriter out) {
    this.out = out;
  }

  void printHeader() {
    out.printf(
        "%-18s %10s %10s %10s %14s %13s%n",
        "query", "fetch ms", "native ms", "Dormer ms", "native/Dormer", "Dormer/fetch");
    out.flush();
  }

  void print(String name, Timing timing) {
    timings.add(timing);
    printLine(name, timing);
  }

  void printGeometricMean() {
    printLine(
        "geometric mean",
        new Timing(mean(Timing::fetch), mean(Timing::modern), mean(Timing::dormer)));
  }

  private double mean(ToDoubleFunction<Timing> side) {
    return Math.exp(timings.stream().mapToDouble(side).map(Math::log).average().orElseThrow());
  }

  private void printLine(String name, Timing timing) {
    out.printf(
        Locale.ROOT,
        "%-18s %10.1f %10.1f %10.1f %14.2f %13.2f%n",
        name,
        timing.fetch(),
        timing.modern(),
        timing.dormer(),
        timing.modern() / timing.dormer(),
        timing.dormer() / timing.fetch());
    out.flush();
  }
}
