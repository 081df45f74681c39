package org.dormer.proxy.monitor;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import org.dormer.driver.stats.ExecutionStats;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.QueryReport;
import org.junit.jupiter.api.Test;

class MetricsTest {
  @Test
  void eachEventReachesItsSeries() {
    Metrics metrics = new Metrics(new MemoryBudget(1024));
    metrics.connected();
    metrics.connected();
    metrics.disconnected();
    metrics.refused(Events.Refusal.NETWORK);
    metrics.backendFailed();
    metrics.emulated(
        new QueryReport(
            1,
            1317,
            7,
            new ExecutionStats(70, 4096, ofMillis(1), ofMillis(250), ofMillis(3)),
            ofMillis(4)));
    assertThat(metrics.scrape().lines())
        .contains(
            "dormer_connections_accepted_total 2.0",
            "dormer_connections_open 1.0",
            "dormer_connections_refused_total{reason=\"network\"} 1.0",
            "dormer_connections_refused_total{reason=\"tls_required\"} 0.0",
            "dormer_backend_failures_total 1.0",
            "dormer_statements_total{route=\"emulated\"} 1.0",
            "dormer_statements_total{route=\"passed\"} 0.0",
            "dormer_emulation_errors_total 1.0",
            "dormer_rows_pulled_total 70.0",
            "dormer_spilled_bytes_total 4096.0",
            "dormer_memory_reserved_bytes 0.0",
            "dormer_phase_seconds_sum{phase=\"pull\"} 0.25");
  }
}
