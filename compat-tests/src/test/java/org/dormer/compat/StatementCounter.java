package org.dormer.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.driver.Dormer;

/** Dormer over a vendor's connection whose statements are counted, for an embedded database. */
public final class StatementCounter {
  private final Connection connection;
  private long executed;

  /** The vendor's connection may be of another class loader, whose copy of Dormer is then used. */
  public StatementCounter(Connection vendor) throws SQLException {
    ClassLoader loader = vendor.getClass().getClassLoader();
    try {
      connection =
          (Connection)
              loader
                  .loadClass(Dormer.class.getName())
                  .getMethod("wrap", Connection.class)
                  .invoke(null, counting(Connection.class, vendor));
    } catch (ReflectiveOperationException e) {
      throw new SQLException(e);
    }
  }

  public Connection connection() {
    return connection;
  }

  /** How many statements the database has run so far. */
  public long executed() {
    return executed;
  }

  private Object counting(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        target.getClass().getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          executed += method.getName().startsWith("execute") ? 1 : 0;
          try {
            Object result = method.invoke(target, arguments);
            Class<?> kind = method.getReturnType();
            return Statement.class.isAssignableFrom(kind) ? counting(kind, result) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }
}
