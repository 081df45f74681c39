package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.StatementException;

/**
 * Rows as a derived table, which needs no privilege. Each column is one expression over a table of
 * row numbers, which picks that row's literal.
 */
final class InlineTable implements TableWriter {
  private static final int RADIX = 16;
  private static final int QUICK_BYTES = 256 << 10;
  private static final int MAX_BYTES = 16 << 20;

  /** How much of a packet the values may take. The rest is for the user's text. */
  private static final double PACKET_SHARE = 0.9;

  private final List<? extends Term> terms;
  private final List<InlineColumn> columns;
  private final long maxPacket;

  InlineTable(List<? extends Term> terms, List<InlineColumn> columns, long maxPacket) {
    this.terms = terms;
    this.columns = columns;
    this.maxPacket = maxPacket;
  }

  @Override
  public Table write(Batch batch, int first, double share) {
    List<List<String>> lists =
        columns.stream().<List<String>>map(column -> new ArrayList<>()).toList();
    double packet = PACKET_SHARE * maxPacket;
    double room =
        share == QUICK ? Math.min(QUICK_BYTES, packet / 2) : share * Math.min(MAX_BYTES, packet);
    long bytes = 0;
    int rows = 0;
    for (; first + rows < batch.size(); rows++) {
      String[] literals = new String[columns.size()];
      for (int i = 0; i < literals.length; i++) {
        literals[i] = literal(batch, i, first + rows);
        bytes += columns.get(i).overhead() + utf8Length(literals[i]);
      }
      if (rows > 0 && bytes > room) {
        break;
      } else if (bytes > packet) {
        throw new EvaluationException(
            EvaluationException.Reason.LIMIT_EXCEEDED,
            "One row that must go back to the server does not fit " + limit() + ".");
      }
      for (int i = 0; i < literals.length; i++) {
        lists.get(i).add(literals[i]);
      }
    }
    StringBuilder sql = new StringBuilder("SELECT n AS " + Names.column(0));
    for (int i = 0; i < columns.size(); i++) {
      sql.append(", ")
          .append(columns.get(i).choice().apply(lists.get(i)))
          .append(" AS ")
          .append(Names.column(i + 1));
    }
    sql.append(" FROM (").append(numbers(rows)).append(") numbers WHERE n < ").append(rows);
    // Under a LIMIT the table is stored: a join can index it, and its columns compare as columns
    // do.
    return new Table(
        Sql.of(sql + (share == QUICK ? "" : " ORDER BY n") + " LIMIT " + Math.max(1, rows)), rows);
  }

  private String literal(Batch batch, int column, int row) {
    Vector values = batch.column(column);
    return values.isNull(row) ? "NULL" : columns.get(column).literal().of(values, row);
  }

  private static int utf8Length(String literal) {
    return literal.getBytes(UTF_8).length;
  }

  /** The numbers from 0 to at least {@code count - 1}. */
  private static String numbers(int count) {
    StringJoiner sum = new StringJoiner(" + ");
    StringJoiner tables = new StringJoiner(", ");
    for (int step = 1; step == 1 || step < count; step *= RADIX) {
      int place = step;
      sum.add("t" + place + ".n");
      tables.add(
          IntStream.range(0, RADIX)
              .filter(digit -> digit == 0 || digit * place < count)
              .mapToObj(digit -> "SELECT " + digit * place + " n")
              .collect(joining(" UNION ALL ", "(", ") t" + place)));
    }
    return "SELECT " + sum + " AS n FROM " + tables;
  }

  @Override
  public String limit() {
    return maxPacket > MAX_BYTES ? "16 MB" : "max_allowed_packet (" + maxPacket + " bytes)";
  }

  @Override
  public Optional<String> inexact() {
    return terms.stream()
        .filter(term -> isInexact(term.type()))
        .findFirst()
        .map(
            term ->
                "`"
                    + term
                    + "` is "
                    + term.type().name()
                    + (term.type().zerofill() ? " ZEROFILL" : "")
                    + ", a type that only a table can hold");
  }

  private static boolean isInexact(DataType type) {
    return MySqlTypes.needsTable(type) || type.name() == SqlType.YEAR;
  }

  /** Each such value is looked up in the table that it came from, which gives it its type again. */
  @Override
  public Optional<Sql> restored(Sql rows) {
    List<String> list = new ArrayList<>(List.of("inline." + Names.column(0)));
    List<Sql> tables = new ArrayList<>(List.of(Sql.concat("(", rows, ") inline")));
    for (Term term : terms) {
      String name = Names.column(list.size());
      String column = "inline." + name;
      if (isInexact(term.type())) {
        Optional<Sql> values = term.tableColumn().flatMap(source -> source.owner().values(source));
        if (values.isEmpty()) {
          return Optional.empty();
        }
        String found = "source" + list.size() + "." + Names.column(1);
        tables.add(
            Sql.concat(
                "LEFT JOIN (",
                values.get(),
                ") source",
                list.size(),
                " ON ",
                found,
                " = ",
                asStored(column, term.type())));
        column = found;
      }
      list.add(column + " AS " + name);
    }
    return Optional.of(
        Sql.words(
            "SELECT",
            String.join(", ", list),
            "FROM",
            Sql.join(" ", tables),
            "ORDER BY 1",
            MySqlSemantics.NO_LIMIT));
  }

  private static String asStored(String value, DataType type) {
    boolean rounded = type.encoding() == Encoding.REAL && type.scale() < DataType.FLOATING;
    return rounded ? "ROUND(" + value + ", " + type.scale() + ")" : value;
  }

  /** An ENUM is a number to a numeric column, say, and a FLOAT has fewer digits as text. */
  @Override
  public boolean storesExactly(List<DataType> targets) {
    return targets.size() == terms.size()
        && IntStream.range(0, terms.size())
            .allMatch(
                i ->
                    !isInexact(terms.get(i).type())
                        || terms.get(i).type().encoding() == targets.get(i).encoding());
  }

  /** Columns that come straight from a query block are taken from that block once more. */
  @Override
  public Sql definition() {
    Map<BackendColumn.Owner, List<BackendColumn>> blocks = new LinkedHashMap<>();
    Set<BackendColumn.Owner> nullExtended = new HashSet<>();
    List<String> list =
        new ArrayList<>(List.of("CAST(REPEAT('0', 20) AS SIGNED) AS " + Names.column(0)));
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      BackendColumn source = declaration(term).orElse(null);
      String column = "inline." + Names.column(i + 1);
      if (source == null && !term.type().nullable() && isNumber(term.type())) {
        String zero = MySqlTypes.isUnsignedInteger(term.type()) ? "CAST(0 AS UNSIGNED)" : "0";
        column = "IFNULL(" + column + ", " + zero + ")";
      } else if (source != null) {
        List<BackendColumn> taken =
            blocks.computeIfAbsent(source.owner(), block -> new ArrayList<>());
        taken.add(source);
        column =
            "block"
                + List.copyOf(blocks.keySet()).indexOf(source.owner())
                + "."
                + Names.column(taken.size());
        if (term.type().nullable() && !source.type().nullable()) {
          nullExtended.add(source.owner());
        }
      }
      list.add(column + " AS " + Names.column(i + 1));
    }
    List<Object> tables =
        new ArrayList<>(List.of(Sql.concat("(", shape(terms.size()), ") inline")));
    blocks.forEach(
        (block, taken) ->
            tables.add(
                Sql.concat(
                    nullExtended.contains(block) ? "LEFT JOIN (" : "JOIN (",
                    block.prototype(taken),
                    ") block" + (tables.size() - 1) + " ON TRUE")));
    return Sql.words("SELECT", String.join(", ", list), "FROM", Sql.join(" ", tables), "LIMIT 0");
  }

  private static boolean isNumber(DataType type) {
    return type.encoding() == Encoding.EXACT || type.encoding() == Encoding.REAL;
  }

  /** The expression of a query block that has the very type of a term. */
  private static Optional<BackendColumn> declaration(Term term) {
    if (term instanceof SubqueryColumn passed && passed.origins().size() == 1) {
      return declaration(passed.origins().get(0).term());
    } else if (term instanceof OverCall windowed && MySqlTypes.isShownRounded(term.type())) {
      return windowed.source().flatMap(InlineTable::declaration);
    }
    return term.tableColumn();
  }

  @Override
  public Temporary temporary(String name) {
    return temporary(
        name,
        definition(),
        Sql.words(
            "(SELECT * FROM", name, "ORDER BY", Names.column(0), MySqlSemantics.NO_LIMIT + ")"));
  }

  static Temporary temporary(String name, Sql query, Sql table) {
    return new Temporary(
        Sql.words("CREATE TEMPORARY TABLE", name, query),
        table,
        Sql.words("DROP TEMPORARY TABLE IF EXISTS", name));
  }

  /** In strict mode, only IGNORE stores a zero date. */
  @Override
  public Table insert(String name, Batch batch, int first, long held) {
    Table insert = TableWriter.super.insert(name, batch, first, held);
    boolean zeroDates =
        IntStream.range(0, terms.size())
            .filter(column -> terms.get(column).type().encoding() == Encoding.DATE_TIME)
            .anyMatch(
                column ->
                    IntStream.range(first, first + insert.rows())
                        .anyMatch(
                            row ->
                                literal(batch, column, row).equals(InlineColumn.FORBIDDEN_DATE)));
    return zeroDates
        ? new Table(
            Sql.of(insert.sql().text().replaceFirst("INSERT", "INSERT IGNORE")), insert.rows())
        : insert;
  }

  @Override
  public Optional<Sql> list(Batch batch) {
    // A number in quotes would be compared as a DOUBLE.
    boolean number = terms.get(0).type().encoding() == Encoding.EXACT;
    try {
      List<String> literals =
          IntStream.range(0, batch.size())
              .mapToObj(
                  row -> number ? literal(batch, 0, row).replace("'", "") : literal(batch, 0, row))
              .toList();
      return literals.contains(InlineColumn.FORBIDDEN_DATE)
          ? Optional.empty()
          : Optional.of(Sql.of(String.join(", ", literals)));
    } catch (StatementException noLiteral) {
      return Optional.empty();
    }
  }
}
