package org.dormer.driver;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every JDBC method, default ones included, reaches the vendor's once, with the same arguments, and
 * gives back its result or its exception. The deviations are these:
 *
 * <ul>
 *   <li>A JDBC object comes back in a wrapper that leads to Dormer's connection.
 *   <li>{@code DatabaseMetaData.getConnection} therefore does not ask the vendor.
 *   <li>{@code getSystemFunctions} asks whether the database has windows, and else adds them.
 *   <li>A result of the metadata is asked for its statement, so that it can be wrapped too.
 *   <li>{@code unwrap} of a JDBC interface gives Dormer's object. The vendor gets all other types.
 *   <li>A column's value, such as an {@code Array} or a cursor from {@code getObject}, is the
 *       vendor's own.
 * </ul>
 */
final class DelegationTest {
  private static final Set<String> ASKED_OF_METADATA_RESULTS = Set.of("isClosed", "getStatement");

  private record Call(Method method, List<Object> arguments, Object result) {}

  private final List<Call> calls = new ArrayList<>();
  private Connection connection;

  /** What the vendor does at its next call, in place of returning a sample. */
  private Exception failure;

  private boolean returnsNull;

  static Stream<Class<?>> interfaces() {
    return Stream.of(
        Connection.class,
        Statement.class,
        PreparedStatement.class,
        CallableStatement.class,
        ResultSet.class,
        DatabaseMetaData.class);
  }

  /** Later releases of Java give Connection the quoting methods of Statement. */
  private static List<Method> delegated(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(
            method ->
                !(type == Connection.class
                    && method.getName().matches("enquote.*|isSimpleIdentifier")))
        .filter(
            method -> !(type == DatabaseMetaData.class && method.getName().equals("getConnection")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void everyMethodReachesTheVendorAndGivesItsResult(Class<?> type) throws Exception {
    for (Method method : delegated(type)) {
      Object[] arguments = arguments(method);
      Object result = method.invoke(wrapper(type), arguments);
      Object vendors = onlyCall(type, method, arguments).result();
      if (isWrapped(method)) {
        assertThat(connectionOf(result)).as("%s", method).isSameAs(connection);
      } else {
        assertThat(result).as("%s", method).isEqualTo(vendors);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void everyMethodGivesTheVendorsException(Class<?> type) throws Exception {
    for (Method method : delegated(type)) {
      boolean checked = method.getExceptionTypes().length > 0;
      for (Exception thrown :
          List.of(
              checked ? new SQLClientInfoException() : new IllegalArgumentException(),
              new IllegalStateException())) {
        Object wrapper = wrapper(type);
        Object[] arguments = arguments(method);
        failure = thrown;
        assertThatThrownBy(() -> method.invoke(wrapper, arguments), "%s", method)
            .cause()
            .isSameAs(thrown);
        onlyCall(type, method, arguments);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void nullsCrossBothWays(Class<?> type) throws Exception {
    for (Method method : delegated(type)) {
      if (method.getName().matches("unwrap|isWrapperFor")) {
        continue;
      }
      Object[] arguments = arguments(method);
      Arrays.setAll(
          arguments, i -> method.getParameterTypes()[i].isPrimitive() ? arguments[i] : null);
      Object wrapper = wrapper(type);
      // JDBC promises an object from these.
      boolean mayReturnNull =
          !method.getReturnType().isPrimitive()
              && !(type == Connection.class && isWrapped(method))
              && !method.getName().matches("getConnection|executeQuery|getSystemFunctions");
      returnsNull = mayReturnNull;
      Object result = method.invoke(wrapper, arguments);
      onlyCall(type, method, arguments);
      if (mayReturnNull) {
        assertThat(result).as("%s", method).isNull();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void unwrappingToAJdbcInterfaceStaysWithDormer(Class<?> type) throws Exception {
    java.sql.Wrapper wrapper = (java.sql.Wrapper) wrapper(type);
    assertThat(wrapper.isWrapperFor(type)).isTrue();
    assertThat((Object) wrapper.unwrap(type)).isSameAs(wrapper);
    assertThat(connectionOf(wrapper)).isSameAs(connection);
  }

  private Call onlyCall(Class<?> type, Method method, Object[] arguments) {
    List<Call> made =
        calls.stream()
            .filter(
                call ->
                    type != DatabaseMetaData.class
                        || !ASKED_OF_METADATA_RESULTS.contains(call.method().getName()))
            .limit(method.getName().equals("getSystemFunctions") ? 1 : Long.MAX_VALUE)
            .toList();
    assertThat(made).extracting(Call::method).containsExactly(method);
    for (int i = 0; i < arguments.length; i++) {
      Object received = made.get(0).arguments().get(i);
      if (method.getParameterTypes()[i].isPrimitive()) {
        assertThat(received).as("%s", method).isEqualTo(arguments[i]);
      } else {
        assertThat(received).as("%s", method).isSameAs(arguments[i]);
      }
    }
    return made.get(0);
  }

  private static boolean isWrapped(Method method) {
    return interfaces().anyMatch(method.getReturnType()::equals);
  }

  /** Dormer's object on a new connection, whose vendor has recorded nothing yet. */
  private Object wrapper(Class<?> type) throws Exception {
    connection =
        new DormerConnection(
            (Connection) sample(Connection.class, 0),
            Options.parse("", new Properties(), new Properties()).settings());
    Object wrapper =
        Map.of(
                Connection.class, connection,
                Statement.class, connection.createStatement(),
                PreparedStatement.class, connection.prepareStatement("SELECT ?"),
                CallableStatement.class, connection.prepareCall("CALL p(?)"),
                ResultSet.class, connection.createStatement().executeQuery("SELECT 1"),
                DatabaseMetaData.class, connection.getMetaData())
            .get(type);
    calls.clear();
    return wrapper;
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

  private Object[] arguments(Method method) throws MalformedURLException {
    Object[] arguments = new Object[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = sample(method.getParameterTypes()[i], i + 1);
    }
    return arguments;
  }

  /** A value that differs with its position. One of an interface records the calls that it gets. */
  private Object sample(Class<?> type, int position) throws MalformedURLException {
    if (type.isInterface()) {
      return Proxy.newProxyInstance(
          getClass().getClassLoader(), new Class<?>[] {type}, this::record);
    } else if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), position);
    } else if (type == SQLWarning.class) {
      return new SQLWarning();
    }
    Map<Class<?>, Object> samples =
        Map.ofEntries(
            entry(int.class, position),
            entry(long.class, (1L << 40) + position),
            entry(short.class, (short) position),
            entry(byte.class, (byte) position),
            entry(float.class, 0.1f),
            entry(double.class, 0.1),
            entry(boolean.class, position % 2 == 0),
            entry(String.class, "text " + position),
            entry(Object.class, new byte[position]),
            entry(Class.class, Runnable.class),
            entry(InputStream.class, InputStream.nullInputStream()),
            entry(Reader.class, Reader.nullReader()),
            entry(Date.class, new Date(position)),
            entry(Time.class, new Time(position)),
            entry(Timestamp.class, new Timestamp(position)),
            entry(Calendar.class, Calendar.getInstance()),
            entry(BigDecimal.class, BigDecimal.TEN),
            entry(Properties.class, new Properties()),
            entry(RowIdLifetime.class, RowIdLifetime.ROWID_VALID_SESSION),
            entry(URL.class, URI.create("file:/sample").toURL()));
    return type == void.class ? null : Objects.requireNonNull(samples.get(type), type.getName());
  }

  private Object record(Object proxy, Method method, Object[] arguments) throws Exception {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals")
          ? (Object) (proxy == arguments[0])
          : method.getName().equals("hashCode") ? (Object) 0 : "the vendor's";
    }
    Object result =
        method.getName().equals("isClosed")
            ? (Object) false
            : returnsNull ? null : sample(method.getReturnType(), 2);
    calls.add(new Call(method, arguments == null ? List.of() : Arrays.asList(arguments), result));
    returnsNull = false;
    Exception thrown = failure;
    failure = null;
    if (thrown != null) {
      throw thrown;
    }
    return result;
  }
}
