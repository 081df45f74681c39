package org.dormer.evaluator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** Rows of plain Java values: null, Long, BigInteger, Double, String, and Blob. */
public record Table(List<List<Object>> rows) {
  /** Bytes that compare by content, one for each character. */
  public record Blob(String latin1) {
    byte[] bytes() {
      return latin1.getBytes(ISO_8859_1);
    }
  }

  public static Table of(int size, IntFunction<Object[]> row) {
    return new Table(IntStream.range(0, size).mapToObj(row).map(Arrays::asList).toList());
  }

  public static Table column(Object... values) {
    return of(values.length, row -> new Object[] {values[row]});
  }

  /** Reads and closes {@code input}. */
  public static Table read(Rows input) {
    List<List<Object>> rows = new ArrayList<>();
    try (input) {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        assertThat(batch.size()).isPositive();
        for (Vector column : batch.columns()) {
          assertThat(column.size()).isEqualTo(batch.size());
        }
        for (int row = 0; row < batch.size(); row++) {
          int index = row;
          rows.add(batch.columns().stream().map(column -> value(column, index)).toList());
        }
      }
    }
    return new Table(rows);
  }

  public static Object value(Vector vector, int row) {
    return switch (vector.kind(row)) {
      case NULL -> null;
      case INTEGER -> vector.integer(row);
      case WIDE -> vector.wide(row);
      case REAL -> vector.real(row);
      case TEXT -> vector.text(row);
      case BLOB -> new Blob(new String(vector.bytes(row), ISO_8859_1));
    };
  }

  public static Vector vector(Object... values) {
    Vector vector = new Vector(0);
    for (Object value : values) {
      if (value instanceof Long number) {
        vector.addInteger(number);
      } else if (value instanceof BigInteger number) {
        vector.addWide(number);
      } else if (value instanceof Double number) {
        vector.addReal(number);
      } else if (value instanceof String text) {
        vector.addText(text);
      } else if (value instanceof Blob blob) {
        vector.addBlob(blob.bytes(), 0, blob.bytes().length);
      } else {
        assertThat(value).isNull();
        vector.addNull();
      }
    }
    return vector;
  }

  public static Scalar constant(Object value) {
    return Scalar.constant(vector(value));
  }

  /** The order of values, written without regard for speed. */
  public static int compare(Object a, Object b) {
    if (classOf(a) != classOf(b) || a == null) {
      return classOf(a) - classOf(b);
    }
    return a instanceof Number
        ? exact(a).compareTo(exact(b))
        : Arrays.compareUnsigned(bytes(a), bytes(b));
  }

  public static int compare(SortKey key, Object a, Object b) {
    if (a == null || b == null) {
      return Boolean.compare((a == null) != key.nullsFirst(), (b == null) != key.nullsFirst());
    }
    return key.descending() ? compare(b, a) : compare(a, b);
  }

  public static Comparator<List<Object>> order(List<SortKey> keys) {
    Comparator<List<Object>> order = Comparator.comparingInt(List::size);
    for (SortKey key : keys) {
      order = order.thenComparing(row -> row.get(key.column()), (a, b) -> compare(key, a, b));
    }
    return order;
  }

  public static BigDecimal exact(Object number) {
    if (number instanceof Double real) {
      return real.isInfinite()
          ? new BigDecimal(real > 0 ? "1e999" : "-1e999")
          : new BigDecimal(real);
    }
    return number instanceof Long small
        ? BigDecimal.valueOf(small)
        : new BigDecimal((BigInteger) number);
  }

  private static byte[] bytes(Object value) {
    return value instanceof Blob blob ? blob.bytes() : ((String) value).getBytes(UTF_8);
  }

  private static int classOf(Object value) {
    return value == null ? 0 : value instanceof Number ? 1 : value instanceof String ? 2 : 3;
  }

  public Table sorted(List<SortKey> keys) {
    return new Table(rows.stream().sorted(order(keys)).toList());
  }

  public List<Object> values(int column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  public Rows scan(int batchSize) {
    return new Rows() {
      private int position;

      @Override
      public Batch next() {
        Table part = new Table(rows.subList(position, Math.min(rows.size(), position + batchSize)));
        position += part.rows.size();
        if (part.rows.isEmpty()) {
          return null;
        }
        return new Batch(
            IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> vector(part.values(column).toArray()))
                .toList(),
            part.rows.size());
      }

      @Override
      public void close() {}
    };
  }
}
