package org.dormer.driver.stats;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.dormer.driver.stats.Meter.Phase;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** Books the time of each call to its phase, and counts the rows of pulls. */
final class MeteredBackend extends ForwardingBackend {
  private final Backend backend;
  private final Meter meter;

  MeteredBackend(Backend backend, Meter meter) {
    this.backend = backend;
    this.meter = meter;
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  public <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    return meter.during(Phase.PLAN, () -> backend.inspect(query, types, conclusion));
  }

  @Override
  public List<Column> describe(Sql query) {
    return meter.during(Phase.PLAN, () -> backend.describe(query));
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return meter.during(
        Phase.PLAN, () -> new MeteredRows(backend.probe(query, types), meter, Phase.PLAN));
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    return meter.during(
        Phase.PULL,
        () -> new MeteredRows(backend.read(query, types, likelyRows), meter, Phase.PULL));
  }

  @Override
  public void execute(Sql statement) {
    meter.spend(Phase.PULL, () -> backend.execute(statement));
  }

  @Override
  public void defer(Sql statement, Consumer<BackendException> onFailure) {
    meter.spend(Phase.PULL, () -> backend.defer(statement, onFailure));
  }

  /** The time of a round trip that has a pull in it is mostly the pull's. */
  @Override
  public void pipeline(List<Request> requests) {
    boolean plans =
        requests.stream()
            .allMatch(each -> each instanceof Request.Describe || each instanceof Request.Probe);
    meter.spend(
        plans && !requests.isEmpty() ? Phase.PLAN : Phase.PULL, () -> backend.pipeline(requests));
  }

  @Override
  public void await(Sql statement) {
    meter.spend(Phase.PULL, () -> backend.await(statement));
  }

  @Override
  public long write(Sql statement) {
    return meter.during(Phase.PULL, () -> backend.write(statement));
  }

  private record MeteredRows(Rows rows, Meter meter, Phase phase) implements Rows {
    @Override
    public @Nullable Batch next() {
      Phase outer = meter.enter(phase);
      try {
        Batch batch = rows.next();
        if (batch != null && phase == Phase.PULL) {
          meter.pulled(batch.size());
        }
        return batch;
      } finally {
        meter.enter(outer);
      }
    }

    @Override
    public void close() {
      meter.spend(phase, rows::close);
    }
  }
}
