package org.dormer.driver.sqlite;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.dormer.driver.vendor.Internals;

/**
 * SQLite's column functions, called directly. JDBC cannot tell a value's type without boxing it,
 * nor give the bytes of a text.
 *
 * <p>A statement's pointer is valid only while the caller holds the monitor of {@link #database},
 * which the driver takes to close a statement.
 */
final class NativeCalls {
  static final int INTEGER = 1;
  static final int FLOAT = 2;
  static final int TEXT = 3;
  static final int BLOB = 4;

  final Object database;

  /**
   * The receiver for the calls that read a type or a number, which use it only as a lock. The old
   * driver's finalizers contend for the real one, after which the JVM takes a slow path at every
   * call; so there, this is a spare object that no other thread sees.
   */
  final Object numberReader;

  final MethodHandle columnType;
  final MethodHandle columnLong;
  final MethodHandle columnDouble;
  final MethodHandle columnBlob;

  private final Class<?> statementType;

  private NativeCalls(Object database, Object numberReader) throws SQLException {
    statementType = Internals.type(database, "org.sqlite.core.CoreStatement");
    this.numberReader = numberReader;
    this.database = database;
    columnType = column("column_type", int.class);
    columnLong = column("column_long", long.class);
    columnDouble = column("column_double", double.class);
    columnBlob = column("column_blob", byte[].class);
  }

  static NativeCalls of(Connection connection) throws SQLException {
    Object vendor = connection.unwrap(Internals.type(connection, "org.sqlite.SQLiteConnection"));
    boolean old =
        Arrays.stream(vendor.getClass().getMethods())
            .anyMatch(method -> method.getName().equals("db"));
    Object database = Internals.get(vendor, old ? "db" : "getDatabase");
    return new NativeCalls(database, old ? Internals.create(database.getClass()) : database);
  }

  private MethodHandle column(String name, Class<?> result) throws SQLException {
    return Internals.handle(
        database.getClass(),
        name,
        MethodType.methodType(result, Object.class, long.class, int.class));
  }

  /** The driver's own statement, where a pool has wrapped it. */
  Object implementation(Statement statement) throws SQLException {
    return statement.unwrap(statementType);
  }

  /** The {@code sqlite3_stmt} behind an open statement. */
  long pointer(Statement statement) throws SQLException {
    Object pointer = Internals.field(implementation(statement), "pointer");
    if (pointer instanceof Long address) {
      return address; // Zero once closed, which the native code rejects.
    }
    // Later releases show the address only to a callback, and only while it is valid.
    Class<?> callback =
        Internals.type(pointer, pointer.getClass().getName() + "$SafePtrLongFunction");
    Object identity =
        Proxy.newProxyInstance(
            callback.getClassLoader(),
            new Class<?>[] {callback},
            (proxy, method, arguments) -> arguments[1]);
    return (Long) Internals.get(pointer, "safeRunLong", identity);
  }

  long changes() throws SQLException {
    return ((Number) Internals.get(database, "changes")).longValue();
  }

  long totalChanges() throws SQLException {
    return ((Number) Internals.get(database, "total_changes")).longValue();
  }

  boolean hasDeclaredType(Statement statement, int column) throws SQLException {
    synchronized (database) {
      return Internals.call(database, "column_decltype", pointer(statement), column - 1) != null;
    }
  }
}
