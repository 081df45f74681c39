package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Everything that the getters and the metadata of a result say, errors included, as text. */
final class Observations {
  private static final List<Class<?>> OBJECT_TYPES =
      List.of(
          String.class,
          Boolean.class,
          Integer.class,
          Long.class,
          Double.class,
          BigDecimal.class,
          BigInteger.class,
          byte[].class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetDateTime.class,
          Duration.class,
          Timestamp.class);

  /** The rest of the classes that any of the drivers converts to, and one that none does. */
  private static final List<Class<?>> RARE_OBJECT_TYPES =
      List.of(
          Object.class,
          Byte.class,
          Short.class,
          Float.class,
          Character.class,
          boolean.class,
          byte.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class,
          Date.class,
          Time.class,
          java.util.Date.class,
          Calendar.class,
          Instant.class,
          OffsetTime.class,
          ZonedDateTime.class,
          Year.class,
          Blob.class,
          Clob.class,
          NClob.class,
          SQLXML.class,
          InputStream.class,
          Reader.class,
          URL.class,
          BitSet.class,
          float[].class,
          Thread.class);

  interface Call {
    Object on(ResultSet result, int column) throws Exception;
  }

  private Observations() {}

  /** Every getter by its name, once for each further argument that is worth trying. */
  static Map<String, Call> getters() {
    return getters(int.class, OBJECT_TYPES);
  }

  /** Every getter that takes a label, and {@code getObject} with the rarer classes. */
  static Map<String, Call> gettersByLabel() {
    return getters(String.class, RARE_OBJECT_TYPES);
  }

  private static Map<String, Call> getters(Class<?> key, List<Class<?>> objectTypes) {
    Map<String, Call> getters = new TreeMap<>();
    for (Method method : ResultSet.class.getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (!method.getName().startsWith("get") || types.length == 0 || types[0] != key) {
        continue;
      }
      if (types.length == 1) {
        getters.put(method.getName(), getter(method, List::of));
      } else if (types[1] == Calendar.class) {
        TimeZone zone = TimeZone.getTimeZone("Asia/Tokyo");
        getters.put(
            method.getName() + " in Tokyo",
            getter(method, () -> List.of(Calendar.getInstance(zone))));
      } else if (types[1] == Class.class) {
        for (Class<?> type : objectTypes) {
          getters.put("getObject as " + type.getName(), getter(method, () -> List.of(type)));
        }
      } else {
        Object argument = types[1] == int.class ? (Object) 1 : Map.of();
        getters.put(
            method.getName() + " with " + argument, getter(method, () -> List.of(argument)));
      }
    }
    return getters;
  }

  private static Call getter(Method method, Supplier<List<Object>> more) {
    boolean byLabel = method.getParameterTypes()[0] == String.class;
    return (result, column) -> {
      List<Object> arguments = new ArrayList<>(more.get());
      arguments.add(0, byLabel ? result.getMetaData().getColumnLabel(column) : (Object) column);
      return show(method.invoke(result, arguments.toArray()))
          + (result.wasNull() ? ", was null" : "");
    };
  }

  static Map<String, Call> metaData() {
    Map<String, Call> questions = new TreeMap<>();
    for (Method method : ResultSetMetaData.class.getDeclaredMethods()) {
      if (method.getParameterCount() == 1) {
        questions.put(
            method.getName(), (result, column) -> method.invoke(result.getMetaData(), column));
      }
    }
    return questions;
  }

  /** Makes the calls on the first {@code width} columns of every row, and closes the result. */
  static Map<String, String> of(ResultSet result, int width, Map<String, Call> calls)
      throws SQLException {
    Map<String, String> seen = new LinkedHashMap<>();
    try (result) {
      for (int row = 1; result.next(); row++) {
        // Backwards, because after an error MariaDB's driver misreads the next column.
        for (int column = width; column >= 1; column--) {
          String place = " of " + result.getMetaData().getColumnLabel(column) + " in row " + row;
          for (Map.Entry<String, Call> call : calls.entrySet()) {
            seen.put(call.getKey() + place, outcome(call.getValue(), result, column));
          }
        }
      }
    }
    return seen;
  }

  static void assertSame(Map<String, String> actual, Map<String, String> expected) {
    assertThat(expected).isNotEmpty().hasSameSizeAs(actual);
    List<String> differences = new ArrayList<>();
    expected.forEach(
        (call, outcome) -> {
          if (!outcome.equals(actual.get(call))) {
            differences.add(
                "%n%s: expected <%s> but got <%s>".formatted(call, outcome, actual.get(call)));
          }
        });
    assertThat(differences.stream().limit(12)).as("%d differences", differences.size()).isEmpty();
  }

  static String outcome(Call call, ResultSet result, int column) {
    try {
      return show(call.on(result, column));
    } catch (Exception e) {
      Throwable error = e instanceof InvocationTargetException ? e.getCause() : e;
      // Some messages hold an object's address or a connection's id.
      return error.getClass().getSimpleName()
          + " "
          + (error instanceof SQLException sql
              ? sql.getSQLState()
                  + " "
                  + String.valueOf(sql.getMessage()).replaceAll("@\\p{XDigit}+|\\(conn=\\d+\\)", "")
              : "");
    }
  }

  private static String show(Object value) throws Exception {
    if (value == null) {
      return "null";
    } else if (value instanceof byte[] bytes) {
      return "x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof InputStream stream) {
      return "stream " + show(stream.readAllBytes());
    } else if (value instanceof Reader reader) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return "reader " + text;
    } else if (value instanceof Clob clob) {
      return "clob " + show(clob.getCharacterStream());
    } else if (value instanceof Blob blob) {
      return "blob " + show(blob.getBinaryStream());
    } else if (value instanceof SQLXML) {
      return "xml";
    } else if (value instanceof float[] numbers) {
      return Arrays.toString(numbers);
    } else if (value instanceof Calendar calendar) {
      return "calendar " + calendar.toInstant() + " " + calendar.getTimeZone().getID();
    } else if (value instanceof java.util.Date date) {
      return value.getClass().getSimpleName() + " " + value + " " + millis(date);
    }
    return value instanceof String text
        ? "'" + text + "'"
        : value.getClass().getSimpleName() + " " + value;
  }

  @SuppressWarnings("JavaUtilDate") // JDBC's own types extend it.
  private static long millis(java.util.Date date) {
    return date.getTime();
  }
}
