package org.dormer.benchmarks;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.dialect.MysqlSqlDialect;
import org.apache.commons.dbcp2.BasicDataSource;

/** Calcite's JDBC adapter over Dormer's backend, told to compute the windows itself. */
final class CalciteAdapter {
  /** SQLite reads the little that Calcite sends in this dialect too. */
  private static final SqlDialect WITHOUT_WINDOWS =
      new MysqlSqlDialect(MysqlSqlDialect.DEFAULT_CONTEXT) {
        @Override
        public boolean supportsWindowFunctions() {
          return false;
        }
      };

  private CalciteAdapter() {}

  static BasicDataSource pool(Dataset database) throws IOException {
    BasicDataSource pool = new BasicDataSource();
    URL[] jars = {database.vendorJar().toUri().toURL()};
    pool.setDriverClassLoader(new URLClassLoader(jars, ClassLoader.getPlatformClassLoader()));
    pool.setDriverClassName(
        database.engine() == EnginePair.SQLITE ? "org.sqlite.JDBC" : "com.mysql.cj.jdbc.Driver");
    pool.setUrl(database.plainUrl());
    return pool;
  }

  static Connection connect(BasicDataSource pool) throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:calcite:lex=MYSQL;fun=mysql");
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    try (Connection backend = pool.getConnection()) {
      String catalog = backend.getCatalog();
      root.add(
          "backend",
          JdbcSchema.create(root, "backend", pool, metadata -> WITHOUT_WINDOWS, catalog, null));
    }
    connection.setSchema("backend");
    return connection;
  }
}
