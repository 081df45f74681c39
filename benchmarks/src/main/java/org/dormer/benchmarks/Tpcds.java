package org.dormer.benchmarks;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.column.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;
import org.dormer.benchmarks.GeneratedTable.Column;

/** The tables of TPC-DS that its window queries read, from Trino's port of the generator. */
final class Tpcds {
  private Tpcds() {}

  static Dataset database(EnginePair engine, double scale) {
    return new Dataset(engine, "tpcds_" + Double.toString(scale).replaceAll("\\W", "_"));
  }

  static List<GeneratedTable> tables(double scale) {
    return List.of(
        table(scale, "date_dim"),
        table(scale, "item"),
        table(scale, "store"),
        table(scale, "call_center"),
        table(scale, "store_sales", "ss_item_sk, ss_ticket_number", "ss_sold_date_sk"),
        table(scale, "catalog_sales", "cs_item_sk, cs_order_number", "cs_sold_date_sk"),
        table(scale, "web_sales", "ws_item_sk, ws_order_number", "ws_sold_date_sk"),
        table(scale, "store_returns", "sr_item_sk, sr_ticket_number"),
        table(scale, "catalog_returns", "cr_item_sk, cr_order_number"),
        table(scale, "web_returns", "wr_item_sk, wr_order_number"));
  }

  /** A table without other indexes is a dimension, whose first column is its primary key. */
  private static GeneratedTable table(double scale, String name, String... indexes) {
    io.trino.tpcds.Table source = io.trino.tpcds.Table.getTable(name);
    List<Column> columns =
        Arrays.stream(source.getColumns())
            .map(
                column -> {
                  boolean key = indexes.length == 0 && column.getPosition() == 0;
                  return new Column(
                      column.getName(), type(column.getType()) + (key ? " PRIMARY KEY" : ""));
                })
            .toList();
    Session session = Session.getDefaultSession().withScale(scale).withTable(source);
    return new GeneratedTable(
        name,
        columns,
        List.of(indexes),
        () ->
            StreamSupport.stream(Results.constructResults(source, session).spliterator(), false)
                .<List<?>>map(rowAndChildren -> rowAndChildren.get(0))
                .iterator());
  }

  private static String type(ColumnType type) {
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> "INTEGER";
      case DATE, TIME -> type.getBase().name();
      case CHAR, VARCHAR -> "%s(%d)".formatted(type.getBase(), type.getPrecision().orElseThrow());
      case DECIMAL ->
          "DECIMAL(%d,%d)"
              .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
    };
  }
}
