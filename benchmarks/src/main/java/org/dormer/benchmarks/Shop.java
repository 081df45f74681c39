package org.dormer.benchmarks;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.benchmarks.GeneratedTable.Column;
import org.jspecify.annotations.Nullable;

/** The tables of an imaginary shop. Only {@code id} has an index, so other windows need a sort. */
final class Shop {
  private static final List<String> CITIES =
      List.of("Antwerp", "Bergen", "Córdoba", "Dundee", "Essen", "Faro", "Graz", "Helsinki");
  private static final List<String> SYLLABLES =
      List.of("ré", "Re", "ño", "ßa", "Øy", "ία", "Жу", "ли", "山", "田", "한", "an", "ül", "🙂");
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final int DAYS = 1500;
  private static final int ORDERS_PER_CUSTOMER = 25;

  private Shop() {}

  static Dataset database(EnginePair engine, int rows) {
    return new Dataset(engine, "shop_" + rows);
  }

  static List<GeneratedTable> tables(EnginePair engine, int rows) {
    int customers = 1 + rows / ORDERS_PER_CUSTOMER;
    GeneratedTable orders = table("orders", rows, orders(customers));
    List<String> indexes = List.of("customer, placed, id, price", "item, price", "placed, price");
    return List.of(
        orders,
        new GeneratedTable("indexed_orders", orders.columns(), indexes, orders.rows()),
        table("customers", customers, customers()),
        table("events", rows, events(engine, customers)),
        table("profiles", rows, profiles(customers)),
        table("results", 0, List.of(field("position", "BIGINT", (id, random) -> id))));
  }

  private static List<Field> orders(int customers) {
    return List.of(
        field("customer", "INTEGER", (id, random) -> 1 + random.nextInt(customers)),
        field("city", "VARCHAR(20)", (id, random) -> pick(CITIES, random)),
        // A few items are popular and most are rare, behind a long common prefix.
        field(
            "item",
            "VARCHAR(40)",
            (id, random) -> "catalogue item " + random.nextInt(1 + random.nextInt(5000))),
        field(
            "placed", "DATE", (id, random) -> FIRST_DAY.plusDays(random.nextInt(DAYS)).toString()),
        field("quantity", "INTEGER", (id, random) -> random.nextInt(1, 21)),
        field("price", "DECIMAL(9,2)", (id, random) -> decimal(random.nextInt(50, 250_000), 2)),
        field("weight", "DOUBLE", (id, random) -> random.nextDouble(0.01, 30)));
  }

  private static List<Field> customers() {
    return List.of(
        field("name", "VARCHAR(40)", (id, random) -> "Customer " + id),
        field("segment", "INTEGER", (id, random) -> random.nextInt(50)));
  }

  /** Each column is awkward in one way. */
  private static List<Field> events(EnginePair engine, int customers) {
    String folder = "https://shop.example/" + "department/".repeat(16);
    return List.of(
        field("path", "VARCHAR(250)", (id, random) -> folder + random.nextInt(customers)),
        field("token", "CHAR(36)", (id, random) -> new UUID(random.nextLong(), id).toString()),
        field(
            "author",
            "VARCHAR(20)",
            (id, random) ->
                pick(SYLLABLES, random) + pick(SYLLABLES, random) + pick(SYLLABLES, random)),
        field(
            "tag",
            engine == EnginePair.SQLITE ? "VARCHAR(20) COLLATE NOCASE" : "VARCHAR(20)",
            (id, random) -> pick(List.of("sale", "Sale", "SALE"), random) + random.nextInt(500)),
        field(
            "happened",
            "DATETIME",
            (id, random) ->
                MOMENT.format(FIRST_DAY.atStartOfDay().plusSeconds(random.nextInt(DAYS * 86_400)))),
        field("balance", "DECIMAL(30,10)", (id, random) -> decimal(random.nextLong() >>> 1, 10)),
        field("reading", "INTEGER", (id, random) -> random.nextInt(5) > 0 ? null : id % 1000),
        field("tenant", "INTEGER", (id, random) -> random.nextInt(10) > 0 ? 0 : id % customers),
        field("batch", "INTEGER", (id, random) -> id / 100),
        field("tick", "BIGINT", (id, random) -> 1_600_000_000_000L + 1000L * id),
        field("score", "INTEGER", (id, random) -> random.nextInt(1_000_000)));
  }

  /** Thirty columns that a window only carries along. */
  private static List<Field> profiles(int customers) {
    List<Field> fields = new ArrayList<>();
    fields.add(field("customer", "INTEGER", (id, random) -> random.nextInt(customers)));
    for (int i = 0; i < 10; i++) {
      fields.add(field("count" + i, "INTEGER", (id, random) -> random.nextInt(100_000)));
      fields.add(
          field("sum" + i, "DECIMAL(9,2)", (id, random) -> decimal(random.nextInt(9999), 2)));
      fields.add(field("text" + i, "VARCHAR(40)", (id, random) -> "remark " + random.nextLong()));
    }
    return fields;
  }

  private static GeneratedTable table(String name, int rows, List<Field> others) {
    Field key = field("id", "INTEGER PRIMARY KEY", (id, random) -> id);
    List<Field> fields = Stream.concat(Stream.of(key), others.stream()).toList();
    Supplier<Stream<List<?>>> generate =
        () -> {
          SplittableRandom random = new SplittableRandom(1);
          return IntStream.rangeClosed(1, rows)
              .mapToObj(id -> fields.stream().map(field -> field.values().of(id, random)).toList());
        };
    List<Column> columns = fields.stream().map(Field::column).toList();
    return new GeneratedTable(name, columns, List.of(), () -> generate.get().iterator());
  }

  private static Field field(String name, String type, Values values) {
    return new Field(new Column(name, type), values);
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static BigDecimal decimal(long digits, int scale) {
    return BigDecimal.valueOf(digits, scale);
  }

  private record Field(Column column, Values values) {}

  private interface Values {
    @Nullable Object of(int id, SplittableRandom random);
  }
}
