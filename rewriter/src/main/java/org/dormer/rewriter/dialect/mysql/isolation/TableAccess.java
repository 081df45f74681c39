package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.mysql.isolation.Catalog.Table;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** Which tables a statement reads, and which it changes. */
final class TableAccess {
  private record Use(TableName table, String alias, boolean changes) {
    static Use of(From.Leaf leaf, boolean changes) {
      return new Use(TableName.of(leaf.source()), leaf.name().lastName(), changes);
    }
  }

  private final List<Use> uses = new ArrayList<>();
  private final Catalog catalog;
  private final List<Table> functions;
  private final boolean inserts;

  TableAccess(Command.Body statement, SessionState session, Backend backend) {
    inserts = statement instanceof Command.Write write && write.verb() == Command.Verb.INSERT;
    if (statement instanceof Command.Write write && inserts) {
      uses.add(new Use(TableName.of(write.target()), write.target().lastName(), true));
    } else if (statement instanceof Command.Write write && !write.tables().isEmpty()) {
      From.parse(write.tables())
          .leaves()
          .filter(leaf -> !leaf.derived())
          .forEach(leaf -> uses.add(Use.of(leaf, mayChange(write, leaf))));
    }
    for (Outline select : Outline.selects(statement.span())) {
      select.tables().forEach(leaf -> uses.add(Use.of(leaf, false)));
    }
    catalog =
        new Catalog(uses.stream().map(Use::table).toList(), statement.span(), session, backend);
    functions = catalog.calledBy(statement.span()).toList();
  }

  /** Of joined tables, a DELETE lists those that it changes, and an UPDATE may name them in SET. */
  private static boolean mayChange(Command.Write write, From.Leaf leaf) {
    String alias = leaf.name().lastName();
    if (write.verb() == Command.Verb.DELETE) {
      return write.span().before(write.tables()).mentions(alias)
          || write.target().from() == write.tables().from();
    }
    Tokens tokens = write.span().tokens();
    for (int i = write.tables().to(); i < write.span().to(); i = tokens.after(i)) {
      if (tokens.get(i).is("SET") || tokens.get(i).is(",")) {
        Span qualifiers = new Span(tokens, i + 1, tokens.get(i + 4).is(".") ? i + 4 : i + 2);
        if (!tokens.get(i + 2).is(".") || qualifiers.mentions(alias)) {
          return true;
        }
      }
    }
    return false;
  }

  Catalog catalog() {
    return catalog;
  }

  private Stream<Table> tables(boolean changed) {
    Stream<Table> named =
        uses.stream()
            .filter(use -> use.changes == changed)
            .flatMap(use -> catalog.find(use.table).stream());
    return changed ? named : Stream.concat(named, functions.stream());
  }

  /** Whether the statement changes any table that this one reads. */
  boolean changes(Table table) {
    return tables(true).anyMatch(table::overlaps);
  }

  /** Whether the statement may read a table that it changes. */
  boolean readsTarget() {
    return tables(false).anyMatch(table -> changes(table) || table.opaque())
        && tables(true).findAny().isPresent();
  }

  /** An INSERT alone does not read its target. */
  boolean readsOnlyInnoDb() {
    return (inserts ? tables(false) : all()).allMatch(Table::isInnoDb);
  }

  /** Whether a table is known not to be of InnoDB. */
  boolean hasOtherEngines() {
    return !all().flatMap(Table::bases).allMatch(Table::isInnoDb);
  }

  boolean changesOnlyInnoDb() {
    return tables(true).allMatch(Table::isInnoDb);
  }

  boolean areLockable() {
    return all().allMatch(Table::lockable);
  }

  /** Whether a stored function may change something. */
  boolean hasEffects() {
    return all().anyMatch(Table::hasEffects);
  }

  boolean hasViews() {
    return all().anyMatch(Table::isView);
  }

  boolean hasOpaqueViews() {
    return all().anyMatch(Table::opaque);
  }

  private Stream<Table> all() {
    return Stream.concat(tables(true), tables(false));
  }

  /**
   * The changed tables that a view reads too, where no locking clause reaches them.
   *
   * @param inDoubt whether to count those that an opaque view might read
   */
  List<Table> changedBehindViews(boolean inDoubt) {
    return tables(true)
        .flatMap(Table::bases)
        .distinct()
        .filter(
            target ->
                tables(false)
                    .anyMatch(
                        read ->
                            !read.lockable()
                                && (read.overlaps(target)
                                    || (inDoubt && !inserts && read.opaque()))))
        .toList();
  }

  /** What LOCK TABLES needs: each table under each of its aliases. */
  String lockList() {
    Map<String, Boolean> locks = new LinkedHashMap<>();
    for (Use use : uses) {
      if (catalog.find(use.table).isPresent()) {
        String aliased = use.table.sql() + " AS " + Names.quote(use.alias);
        locks.merge(aliased, use.changes, Boolean::logicalOr);
      }
    }
    return locks.entrySet().stream()
        .map(lock -> lock.getKey() + (lock.getValue() ? " WRITE" : " READ"))
        .collect(joining(", "));
  }
}
