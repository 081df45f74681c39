package org.dormer.rewriter.backend;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Rows;

/** A backend that leaves everything to another one, but for what a subclass overrides. */
public abstract class ForwardingBackend implements Backend {
  /** Is asked anew for each call. */
  protected abstract Backend next();

  /** The text that {@link #next} is sent for a given one. */
  protected Sql sent(Sql text) {
    return text;
  }

  @Override
  public List<Column> describe(Sql query) {
    Sql text = sent(query);
    return next().describe(text);
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    Sql text = sent(query);
    return next().read(text, types, likelyRows);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    Sql text = sent(query);
    return next().probe(text, types);
  }

  @Override
  public <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    Sql text = sent(query);
    return next().inspect(text, types, conclusion);
  }

  @Override
  public <T> T inOneSnapshot(Supplier<T> work) {
    return next().inOneSnapshot(work);
  }

  @Override
  public boolean mayHaveWarned() {
    return next().mayHaveWarned();
  }

  @Override
  public TransactionState transaction() {
    return next().transaction();
  }

  @Override
  public void execute(Sql statement) {
    Sql text = sent(statement);
    next().execute(text);
  }

  @Override
  public void defer(Sql statement, Consumer<BackendException> onFailure) {
    Sql text = sent(statement);
    next().defer(text, onFailure);
  }

  @Override
  public void flush() {
    next().flush();
  }

  @Override
  public void pipeline(List<Request> requests) {
    List<Request> texts = requests.stream().map(each -> each.with(sent(each.sql()))).toList();
    next().pipeline(texts);
  }

  @Override
  public void await(Sql statement) {
    Sql text = sent(statement);
    next().await(text);
  }

  @Override
  public long write(Sql statement) {
    Sql text = sent(statement);
    return next().write(text);
  }

  @Override
  public Optional<String> literal(Sql expression) {
    return next().literal(expression);
  }
}
