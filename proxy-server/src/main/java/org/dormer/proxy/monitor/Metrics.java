package org.dormer.proxy.monitor;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.dormer.evaluator.admission.Admission;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.QueryReport;

/**
 * Counts a server's events. Every series exists from the start, so that rates see its first rise.
 */
public final class Metrics implements Events {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final AtomicInteger open = new AtomicInteger();
  private final Counter accepted = registry.counter("dormer.connections.accepted");
  private final Counter backendFailures = registry.counter("dormer.backend.failures");
  private final Counter passed = registry.counter("dormer.statements", "route", "passed");
  private final Counter emulated = registry.counter("dormer.statements", "route", "emulated");
  private final Counter errors = registry.counter("dormer.emulation.errors");
  private final Counter rowsPulled = registry.counter("dormer.rows.pulled");
  private final Counter bytesSpilled = registry.counter("dormer.spilled.bytes");
  private final Timer plan = phase(registry, "plan");
  private final Timer pull = phase(registry, "pull");
  private final Timer evaluate = phase(registry, "evaluate");
  private final Timer serve = phase(registry, "serve");

  public Metrics(MemoryBudget memory) {
    Gauge.builder("dormer.connections.open", open::get).register(registry);
    Gauge.builder("dormer.memory.reserved.bytes", memory::reserved).register(registry);
    Gauge.builder("dormer.statements.waiting", Admission.OF_PROCESS::waiting).register(registry);
    for (Refusal reason : Refusal.values()) {
      refusals(reason);
    }
    new JvmMemoryMetrics().bindTo(registry);
  }

  private static Timer phase(MeterRegistry registry, String name) {
    return registry.timer("dormer.phase", "phase", name);
  }

  private Counter refusals(Refusal reason) {
    return registry.counter(
        "dormer.connections.refused", "reason", reason.name().toLowerCase(Locale.ROOT));
  }

  /** All the series, in Prometheus's text format. */
  String scrape() {
    return registry.scrape();
  }

  @Override
  public void connected() {
    accepted.increment();
    open.incrementAndGet();
  }

  @Override
  public void disconnected() {
    open.decrementAndGet();
  }

  @Override
  public void refused(Refusal reason) {
    refusals(reason).increment();
  }

  @Override
  public void backendFailed() {
    backendFailures.increment();
  }

  @Override
  public void passedThrough() {
    passed.increment();
  }

  @Override
  public void emulated(QueryReport report) {
    emulated.increment();
    errors.increment(report.errorCode() == 0 ? 0 : 1);
    rowsPulled.increment((double) report.stats().rowsPulled());
    bytesSpilled.increment((double) report.stats().bytesSpilled());
    plan.record(report.stats().plan());
    pull.record(report.stats().pull());
    evaluate.record(report.stats().evaluate());
    serve.record(report.serve());
  }
}
