package org.dormer.rewriter.dialect.standard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.TransactionState;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Conflict;
import org.dormer.rewriter.dialect.Transactions.Series;
import org.dormer.rewriter.dialect.Transactions.Unit;
import org.dormer.rewriter.dialect.Transactions.Work;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * One attempt at a statement. Under autocommit it is a SERIALIZABLE transaction. Within a weaker
 * one of the caller's, a write takes the locks that the engine has, and what they leave open is
 * read again and compared.
 */
final class StandardAttempt extends ForwardingBackend implements Attempt {
  private static final String SERIALIZATION_FAILURE = "40001";

  /** After so many, a query locks too, although its locks last as long as the transaction. */
  private static final int QUERY_CONFLICTS = 3;

  /** After so many, a view may be the cause rather than another client. */
  private static final int VIEW_CONFLICTS = 3;

  /** Past so many reads, they are compared early, and forgotten. */
  private static final int MAX_READS = 10_000;

  private final StandardTransactions transactions;
  private final Work work;
  private final Backend backend;
  private final int conflicts;
  private final boolean own;
  private final Unit unit;
  private final boolean locksRanges;
  private final boolean compares;
  private final List<String> volatileViews;
  private final List<RepeatedRead> reads = new ArrayList<>();

  StandardAttempt(StandardTransactions transactions, Work work, Backend backend, int conflicts) {
    this.transactions = transactions;
    this.work = work;
    this.backend = backend;
    this.conflicts = conflicts;
    own = backend.transaction() == TransactionState.AUTOCOMMIT;
    unit = TransactionControl.BEGIN_SNAPSHOT.begin(backend);
    boolean weak = backend.transaction() != TransactionState.ISOLATED;
    boolean writes = work.statement() instanceof Command.Write;
    locksRanges =
        weak && transactions.engine() == Engine.DERBY && (writes || conflicts >= QUERY_CONFLICTS);
    compares = weak && !locksRanges;
    volatileViews =
        compares && conflicts >= VIEW_CONFLICTS
            ? VolatileViews.names(transactions, backend)
            : List.of();
    if (compares && transactions.engine() == Engine.HSQLDB) {
      lastTables().forEach(this::lock);
    }
  }

  /** The tables that the write itself changes or reads. */
  private Stream<String> lastTables() {
    if (!(work.statement() instanceof Command.Write write) || write.target().isEmpty()) {
      return Stream.empty();
    }
    return Stream.concat(Stream.of(write.target()), tables(span(work.last())))
        .map(Span::text)
        .distinct();
  }

  /** HSQLDB would release a read lock with the next statement that reads the table. */
  private void lock(String table) {
    try {
      backend.execute(Sql.words("LOCK TABLE", table, "WRITE"));
    } catch (BackendException notLockable) {
      if (notLockable.isTransient()) {
        throw notLockable;
      }
    }
  }

  private Span span(Sql text) {
    return new Tokens(text.text(), transactions.grammar()).all();
  }

  private static Stream<Span> tables(Span text) {
    return Outline.selects(text).stream()
        .flatMap(select -> select.tables().stream())
        .map(From.Leaf::source)
        .filter(name -> !name.last().text().startsWith("DORMER_"));
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  public Backend reads() {
    return this;
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    if (locksRanges) {
      return backend.read(Sql.words(query, "WITH RR"), types, likelyRows);
    } else if (!compares || !isComparable(span(query))) {
      return backend.read(query, types, likelyRows);
    } else if (reads.size() == MAX_READS) {
      compare(reads);
    }
    RepeatedRead read = new RepeatedRead(query, types, backend.read(query, types, likelyRows));
    reads.add(read);
    return read;
  }

  private boolean isComparable(Span query) {
    return tables(query).findAny().isPresent()
        && !transactions.isVolatile().test(query)
        && volatileViews.stream().noneMatch(query::mentions);
  }

  @Override
  public long write(Sql statement) {
    if (tables(span(work.last())).findAny().isPresent() || !work.readsOnce() || rereadsTarget()) {
      compare(reads);
    }
    return backend.write(statement);
  }

  private boolean rereadsTarget() {
    return work.statement() instanceof Command.Write write && !write.tables().isEmpty();
  }

  /** The others held when the last was read, if they did both before and after. */
  @Override
  public void validate() {
    compare(reads.subList(0, Math.max(0, reads.size() - 1)));
  }

  private void compare(List<RepeatedRead> earlier) {
    if (!earlier.stream().allMatch(read -> read.holds(backend))) {
      throw new Conflict();
    }
    reads.clear();
  }

  @Override
  public Optional<Series> beginSeries(List<? extends Term> columns) {
    return transactions.beginSeries(backend, columns);
  }

  @Override
  public void end(boolean keep) {
    unit.end(keep);
  }

  /** A statement under autocommit would have waited where its snapshot has failed. */
  @Override
  public Attempt retry(RuntimeException failure) {
    boolean unserializable =
        own
            && transactions.engine() != Engine.H2_1
            && failure instanceof BackendException error
            && SERIALIZATION_FAILURE.equals(error.error().getSQLState());
    if (!(failure instanceof Conflict) && !unserializable) {
      throw failure;
    } else if (conflicts + 1 == MAX_CONFLICTS) {
      throw Conflict.refusal("Run it again, or at the isolation level SERIALIZABLE.");
    }
    return new StandardAttempt(transactions, work, backend, conflicts + 1);
  }
}
