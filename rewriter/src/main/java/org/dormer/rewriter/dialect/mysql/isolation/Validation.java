package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Conflict;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.SqlEditor;
import org.jspecify.annotations.Nullable;

/**
 * Optimistic concurrency control. Each read is a {@link CheckedRead}, and one statement at the end
 * finds whether all still hold: the caller's own with a {@link Guard}, or else one for the purpose.
 *
 * <p>A table that changes all the time would fail that again and again. So a later attempt sends
 * the reads of the one before as one {@link Prefetch}, and has nothing to check if it needs no
 * more.
 */
final class Validation {
  /**
   * A read that was asked for.
   *
   * @param last whether it is the caller's own query
   */
  record Request(Sql query, List<DataType> types, boolean last) {}

  /** A prefetch has a column for each column of each of its reads. */
  private static final int MAX_PREFETCHED = 64;

  private final Attempts attempts;
  private final Protection protection;
  private final Optional<TemporaryCopies> copies;
  private final ReadSet unchecked;
  private final boolean combines;
  private final Set<Request> requests = new LinkedHashSet<>();
  private final Map<Request, Supplier<Rows>> prefetched = new HashMap<>();
  private List<RowStore> stores = List.of();

  /** How many statements have read tables. What a single one has read needs no check. */
  private int statements;

  /**
   * Begins with no reads.
   *
   * @param copies present if each read is to go by way of one
   */
  Validation(Attempts attempts, Protection protection, Optional<TemporaryCopies> copies) {
    this.attempts = attempts;
    this.protection = protection;
    this.copies = copies;
    combines = !attempts.hasMet(Obstacle.NO_COMBINED_CHECKS);
    unchecked = new ReadSet(attempts.session.maxPacket(), combines, this::check);
  }

  /** Reads these ahead. If the server will not run them as one, they are read when asked for. */
  void prefetch(List<Request> wanted) {
    List<Optional<CheckedRead>> reads =
        wanted.stream()
            .map(read -> Optional.of(read).filter(r -> !r.last).map(this::checked))
            .toList();
    List<Prefetch.Part> parts = new ArrayList<>();
    for (Request request : wanted) {
      parts.add(
          reads
              .get(parts.size())
              .map(read -> new Prefetch.Part(read.query(), read.columns()))
              .orElseGet(() -> new Prefetch.Part(keepingOrder(request.query), request.types)));
    }
    long characters = parts.stream().mapToLong(part -> part.query().text().length()).sum();
    if (parts.size() < 2 || characters > attempts.session.maxPacket() / 4) {
      return;
    }
    try {
      stores = Prefetch.run(parts, attempts.backend, attempts.workspace);
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      return;
    }
    statements++;
    for (int i = 0; i < wanted.size(); i++) {
      RowStore rows = stores.get(i);
      Optional<CheckedRead> read = reads.get(i);
      prefetched.put(
          wanted.get(i), () -> read.map(r -> track(r, rows.scan())).orElseGet(rows::scan));
    }
  }

  /** The server drops the ORDER BY of a derived table that has no LIMIT. */
  private Sql keepingOrder(Sql query) {
    Span all = editor(query).all();
    for (int i = 0; i < all.to(); i = all.tokens().after(i)) {
      if (all.tokens().get(i).is("LIMIT")) {
        return query;
      }
    }
    return Sql.words(query, ProbeTypes.NO_LIMIT);
  }

  /** Empty if the query reads nothing that can change, or if a check would have an effect. */
  Optional<Rows> read(Sql query, List<DataType> types, long likelyRows) {
    Span text = editor(query).all();
    if (attempts.access.catalog().usedBy(text).isEmpty()) {
      return Optional.empty();
    } else if (hasEffects(text)) {
      statements++;
      return Optional.empty();
    }
    Request request = note(new Request(query, types, false));
    if (prefetched.containsKey(request)) {
      return Optional.of(prefetched.get(request).get());
    }
    statements++;
    unchecked.trim();
    CheckedRead read = checked(request);
    Sql sent = copies.map(copy -> copy.readOf(read.query())).orElseGet(read::query);
    return Optional.of(track(read, attempts.backend.read(sent, read.columns(), likelyRows)));
  }

  /** Reads the caller's own query, which is the last. */
  Rows readLast(Sql query, List<DataType> types, long likelyRows) {
    Request request = new Request(query, types, true);
    if (!hasEffects(editor(query).all())) {
      note(request);
    }
    if (statements == 1 && prefetched.containsKey(request)) {
      return prefetched.get(request).get();
    }
    statements++;
    Optional<Sql> changed = unchecked.takeFor(query);
    Optional<Sql> guarded = changed.flatMap(condition -> guard(query, condition));
    Rows rows = attempts.backend.read(guarded.orElse(query), types, likelyRows);
    return new Rows() {
      /** A server that finds at once that there are no rows may not get to the guard. */
      private boolean passed;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        if (!passed && (batch == null || guarded.isEmpty())) {
          changed.ifPresent(Validation.this::check);
        }
        passed = true;
        return batch;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** Sends a write that is to take effect only if the reads so far still hold. */
  long write(Sql statement, ToLongFunction<Sql> writer) {
    Optional<Sql> changed = unchecked.takeFor(statement);
    unchecked.validate();
    Optional<Sql> guarded = changed.flatMap(condition -> guard(statement, condition));
    if (guarded.isEmpty()) {
      changed.ifPresent(this::check);
      return writer.applyAsLong(statement);
    }
    long count = writer.applyAsLong(guarded.get());
    if (count == 0 && attempts.write().filter(Validation::isUndoneWithoutRows).isPresent()) {
      check(changed.orElseThrow());
    }
    return count;
  }

  private static boolean isUndoneWithoutRows(Command.Write write) {
    return write.verb() != Command.Verb.ASSIGN && write.verb() != Command.Verb.CREATE_TABLE;
  }

  /** Fails unless the reads so far have seen one state, and then forgets them. */
  void validate() {
    if (statements > 1) {
      unchecked.validate();
    }
    unchecked.clear();
  }

  /** What another attempt might read ahead. */
  List<Request> requests() {
    return requests.size() > MAX_PREFETCHED ? List.of() : List.copyOf(requests);
  }

  void close() {
    stores.forEach(RowStore::close);
  }

  private void check(Sql changed) {
    Sql result = changed;
    if (protection.mayReadStale()) {
      // Like the write, and unlike a SELECT, a SET reads every view past the snapshot.
      result = Sql.of("@dormer_changed");
      attempts.backend.await(Sql.concat("SET ", result, " = (", changed, ")"));
    }
    if (Probes.value(
                attempts.backend, Sql.concat("(", result, ") = 1 AS changed"), ProbeTypes.NUMBER)
            .integer(0)
        != 0) {
      throw new Conflict();
    }
  }

  private Request note(Request request) {
    if (requests.size() <= MAX_PREFETCHED) {
      requests.add(request);
    }
    return request;
  }

  private CheckedRead checked(Request request) {
    boolean fitsTwice = ReadSet.bytes(request.query) < attempts.session.maxPacket() / 3;
    boolean calibrates = combines && attempts.conflicts() > 0 && fitsTwice;
    return new CheckedRead(
        request.query,
        request.types,
        calibrates,
        copies.isPresent() ? query -> query : protection::locking,
        attempts.session);
  }

  private Rows track(CheckedRead read, Rows rows) {
    CheckedRead.Result result = read.track(rows);
    unchecked.add(result);
    return result;
  }

  private Optional<Sql> guard(Sql statement, Sql changed) {
    return Guard.addTo(statement, changed, attempts.session.grammar());
  }

  private boolean hasEffects(Span text) {
    return text.stream().anyMatch(token -> token.is(":="))
        || attempts.access.catalog().usedBy(text).stream().anyMatch(Catalog.Table::hasEffects);
  }

  private SqlEditor editor(Sql query) {
    return new SqlEditor(query, attempts.session.grammar());
  }
}
