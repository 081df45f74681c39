package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;

/** What some names stand for, as far as information_schema shows it to the account. */
final class Catalog {
  /**
   * A table or a view that other clients can change. A stored function counts as a view of what it
   * reads.
   *
   * @param name in the server's spelling, with its schema
   * @param engine empty for a view
   * @param sources what a view reads
   * @param opaque whether it is a view of which the account cannot see all the sources
   * @param lockable whether a locking clause reaches all its rows, as in a view that is merged
   * @param hasEffects whether to read it may change something
   */
  record Table(
      TableName name,
      String engine,
      List<Table> sources,
      boolean opaque,
      boolean lockable,
      boolean hasEffects) {
    boolean isView() {
      return engine.isEmpty();
    }

    /** Whether a snapshot and row locks are known to cover all that it reads. */
    boolean isInnoDb() {
      return isView()
          ? !opaque && sources.stream().allMatch(Table::isInnoDb)
          : engine.equalsIgnoreCase("InnoDB");
    }

    /** The tables that are known to hold its rows. */
    Stream<Table> bases() {
      return isView() ? sources.stream().flatMap(Table::bases) : Stream.of(this);
    }

    boolean overlaps(Table other) {
      return equals(other) || bases().anyMatch(base -> other.bases().anyMatch(base::equals));
    }
  }

  /** Their rows are made for each query, natively too. */
  private static final Set<String> SYSTEM = Set.of("information_schema", "performance_schema");

  private static final List<DataType> COLUMNS =
      List.of(ProbeTypes.NUMBER, ProbeTypes.BYTES, ProbeTypes.BYTES, ProbeTypes.BYTES);

  private final Map<TableName, Optional<Table>> tables = new HashMap<>();
  private final Map<TableName, Optional<Table>> functions = new HashMap<>();
  private final SessionState session;
  private final Backend backend;

  /** Looks up these tables, and the functions that a statement calls. */
  Catalog(Collection<TableName> names, Span statement, SessionState session, Backend backend) {
    this.session = session;
    this.backend = backend;
    load(names);
    TableName.calledBy(statement, session.isBuiltIn()).forEach(this::loadFunction);
  }

  /** Empty for a WITH query, a temporary table, and any name that was not asked about. */
  Optional<Table> find(TableName name) {
    return tables.getOrDefault(name, Optional.empty());
  }

  List<Table> find(Collection<TableName> names) {
    return names.stream().flatMap(name -> find(name).stream()).toList();
  }

  /** The functions in a text that read a table or have an effect. */
  Stream<Table> calledBy(Span text) {
    return TableName.calledBy(text, session.isBuiltIn()).stream()
        .flatMap(name -> functions.getOrDefault(name, Optional.empty()).stream());
  }

  /** Those, and the tables of its queries. */
  List<Table> usedBy(Span text) {
    return Stream.concat(find(TableName.readBy(text)).stream(), calledBy(text)).toList();
  }

  private void load(Collection<TableName> names) {
    List<TableName> wanted =
        names.stream()
            .distinct()
            .filter(name -> !tables.containsKey(name) && !isSystem(name))
            .toList();
    wanted.forEach(name -> tables.put(name, Optional.empty()));
    for (Batch batch : lookUp(wanted)) {
      for (int row = 0; row < batch.size(); row++) {
        TableName name = new TableName(batch.column(1).text(row), batch.column(2).text(row));
        String engine = batch.column(3).text(row);
        tables.put(
            wanted.get((int) batch.column(0).integer(row)),
            Optional.of(
                    engine.isEmpty()
                        ? view(name)
                        : new Table(name, engine, List.of(), false, true, false))
                .filter(table -> !isSystem(name)));
      }
    }
  }

  private static boolean isSystem(TableName name) {
    return SYSTEM.contains(name.schema().toLowerCase(Locale.ROOT));
  }

  private List<Batch> lookUp(List<TableName> names) {
    if (names.isEmpty()) {
      return List.of();
    }
    String columns = ProbeTypes.asBytes("TABLE_SCHEMA", "TABLE_NAME", "IFNULL(ENGINE, '')");
    String query =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> "SELECT " + i + ", " + columns + " " + names.get(i).rowIn("TABLES", "TABLE"))
            .collect(joining(" UNION ALL ", "", " " + ProbeTypes.NO_LIMIT));
    return backend.inspect(Sql.of(query), COLUMNS, Catalog::batches);
  }

  private static List<Batch> batches(Rows rows) {
    List<Batch> batches = new ArrayList<>();
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      batches.add(batch);
    }
    return batches;
  }

  /** The definition is empty to an account that has no SHOW VIEW. */
  private Table view(TableName name) {
    Sql query =
        Sql.words(
            "SELECT",
            ProbeTypes.asBytes("VIEW_DEFINITION"),
            ", IS_UPDATABLE = 'YES'",
            name.rowIn("VIEWS", "TABLE"),
            "LIMIT 1");
    Table hidden = new Table(name, "", List.of(), true, false, false);
    try {
      return Probes.first(backend, query, List.of(ProbeTypes.BYTES, ProbeTypes.NUMBER))
          .filter(row -> !row.column(0).text(0).isEmpty())
          .map(row -> view(name, row.column(0).text(0), row.column(1).integer(0) != 0))
          .orElse(hidden);
    } catch (StatementException beyondTheParser) {
      return hidden;
    }
  }

  private Table view(TableName name, String definition, boolean updatable) {
    Span text = new Tokens(definition, session.grammar()).all();
    return derived(name, text, updatable && Outline.selects(text).size() == 1, false);
  }

  /** A view or a function, with all that its text uses. */
  private Table derived(TableName name, Span text, boolean merged, boolean hasEffects) {
    List<TableName> names = TableName.readBy(text).stream().map(n -> n.in(name.schema())).toList();
    load(names);
    List<Table> sources = new ArrayList<>(find(names));
    boolean missing = sources.size() < names.size();
    for (TableName called : TableName.calledBy(text, session.isBuiltIn())) {
      loadFunction(called.in(name.schema())).ifPresent(sources::add);
    }
    boolean opaque = missing || sources.stream().anyMatch(Table::opaque);
    return new Table(
        name,
        "",
        sources,
        opaque,
        (merged || names.isEmpty()) && !opaque && sources.stream().allMatch(Table::lockable),
        hasEffects || sources.stream().anyMatch(Table::hasEffects));
  }

  private Optional<Table> loadFunction(TableName name) {
    if (functions.putIfAbsent(name, Optional.empty()) == null) {
      functions.put(
          name,
          StoredFunction.lookUp(name, backend)
              .map(found -> function(new TableName(found.schema(), name.name()), found))
              .filter(function -> !function.lockable() || function.hasEffects()));
    }
    return functions.getOrDefault(name, Optional.empty());
  }

  private Table function(TableName name, StoredFunction function) {
    Table declared =
        new Table(
            name, "", List.of(), false, !function.declaresReads(), function.declaresEffects());
    try {
      Span body = new Tokens(function.body(), session.grammar()).all();
      return body.isEmpty()
          ? declared
          : derived(name, body, false, StoredFunction.hasEffects(body));
    } catch (StatementException beyondTheParser) {
      return declared;
    }
  }
}
