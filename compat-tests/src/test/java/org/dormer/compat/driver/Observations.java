package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;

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

  interface Call {
    Object on(ResultSet result, int column) throws Exception;
  }

  private Observations() {}

  /** Every getter by its name, once for each further argument that is worth trying. */
  static Map<String, Call> getters() {
    Map<String, Call> getters = new TreeMap<>();
    for (Method method : ResultSet.class.getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (!method.getName().startsWith("get") || types.length == 0 || types[0] != int.class) {
        continue;
      }
      if (types.length == 1) {
        getters.put(method.getName(), method::invoke);
      } else if (types[1] == Calendar.class) {
        getters.put(
            method.getName() + " in Tokyo",
            (result, column) ->
                method.invoke(
                    result, column, Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"))));
      } else if (types[1] == Class.class) {
        for (Class<?> type : OBJECT_TYPES) {
          getters.put(
              "getObject as " + type.getSimpleName(),
              (result, column) -> method.invoke(result, column, type));
        }
      } else {
        Object argument = types[1] == int.class ? (Object) 1 : Map.of();
        getters.put(
            method.getName() + " with " + argument,
            (result, column) -> method.invoke(result, column, argument));
      }
    }
    getters.replaceAll(
        (name, getter) ->
            (result, column) ->
                show(getter.on(result, column)) + (result.wasNull() ? ", was null" : ""));
    return getters;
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
