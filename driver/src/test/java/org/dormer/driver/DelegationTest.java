package org.dormer.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every JDBC method, default ones included, must reach the vendor's once, with the same arguments.
 */
final class DelegationTest {
  private record Call(Method method, List<Object> arguments, Object result) {}

  private final List<Call> calls = new ArrayList<>();

  static Stream<Class<?>> interfaces() {
    return Stream.of(
        Connection.class,
        Statement.class,
        PreparedStatement.class,
        CallableStatement.class,
        ResultSet.class,
        DatabaseMetaData.class);
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void everyMethodReachesTheVendor(Class<?> type) throws Exception {
    for (Method method : type.getMethods()) {
      // Later releases of Java give Connection the quoting methods of Statement.
      if (type == Connection.class && method.getName().matches("enquote.*|isSimpleIdentifier")) {
        continue;
      }
      Connection connection = connect();
      Object wrapper = wrapper(type, connection);
      Class<?>[] types = method.getParameterTypes();
      Object[] arguments =
          IntStream.range(0, types.length).mapToObj(i -> sample(types[i], i + 1)).toArray();
      calls.clear();
      Object result = method.invoke(wrapper, arguments);
      if (type == DatabaseMetaData.class && method.getName().equals("getConnection")) {
        assertThat(result).isSameAs(connection);
        continue;
      }
      List<Call> same = calls.stream().filter(call -> call.method().equals(method)).toList();
      assertThat(same).as("%s", method).hasSize(1);
      assertThat(same.get(0).arguments()).as("%s", method).isEqualTo(Arrays.asList(arguments));
      if (interfaces().anyMatch(method.getReturnType()::equals)) {
        assertThat(connectionOf(result)).as("%s", method).isSameAs(connection);
      } else if (method.getName().equals("getSystemFunctions")) {
        assertThat((String) result).startsWith(same.get(0).result() + ",");
      } else {
        assertThat(result).as("%s", method).isEqualTo(same.get(0).result());
      }
    }
  }

  private Connection connect() throws SQLException {
    return new DormerConnection(
        (Connection) sample(Connection.class, 0),
        Options.parse("", new Properties(), new Properties()).settings());
  }

  private static Object wrapper(Class<?> type, Connection connection) throws SQLException {
    return Map.of(
            Connection.class, connection,
            Statement.class, connection.createStatement(),
            PreparedStatement.class, connection.prepareStatement("SELECT ?"),
            CallableStatement.class, connection.prepareCall("CALL p(?)"),
            ResultSet.class, connection.createStatement().executeQuery("SELECT 1"),
            DatabaseMetaData.class, connection.getMetaData())
        .get(type);
  }

  private static Connection connectionOf(Object wrapper) throws SQLException {
    if (wrapper instanceof ResultSet result) {
      return result.getStatement().getConnection();
    } else if (wrapper instanceof Statement statement) {
      return statement.getConnection();
    }
    return wrapper instanceof DatabaseMetaData metaData
        ? metaData.getConnection()
        : (Connection) wrapper;
  }

  /** A value that differs with its position. One of an interface records the calls that it gets. */
  private Object sample(Class<?> type, int position) {
    if (type.isInterface()) {
      return Proxy.newProxyInstance(
          getClass().getClassLoader(), new Class<?>[] {type}, this::record);
    } else if (type.isArray()) {
      return java.lang.reflect.Array.newInstance(type.getComponentType(), position);
    }
    Map<Class<?>, Object> samples =
        new HashMap<>(
            Map.of(
                int.class,
                position,
                long.class,
                10L + position,
                short.class,
                (short) position,
                byte.class,
                (byte) position,
                float.class,
                0.5f,
                double.class,
                0.25,
                boolean.class,
                position % 2 == 0));
    samples.putAll(
        Map.of(
            String.class,
            "text " + position,
            Object.class,
            new Object(),
            Class.class,
            Runnable.class,
            InputStream.class,
            InputStream.nullInputStream(),
            Reader.class,
            Reader.nullReader(),
            Timestamp.class,
            new Timestamp(position),
            Calendar.class,
            Calendar.getInstance(),
            BigDecimal.class,
            BigDecimal.TEN));
    return samples.get(type);
  }

  private Object record(Object proxy, Method method, Object[] arguments) {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals")
          ? (Object) (proxy == arguments[0])
          : method.getName().equals("hashCode") ? (Object) 0 : "the vendor's";
    }
    Object result =
        method.getName().equals("isClosed") ? (Object) false : sample(method.getReturnType(), 2);
    calls.add(new Call(method, arguments == null ? List.of() : Arrays.asList(arguments), result));
    return result;
  }
}
