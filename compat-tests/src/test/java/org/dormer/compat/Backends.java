package org.dormer.compat;

import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The same tables on every backend, old and modern, for tests of SQL that works on them all. */
public record Backends(List<Scratch> all)
    implements AfterAllCallback, AfterClassTemplateInvocationCallback {
  public static Backends with(String... setUp) {
    return new Backends(
        Stream.concat(
                Stream.of(Sqlite.values()).map(Scratch::on),
                EnumSet.complementOf(EnumSet.of(Server.MYSQL_5_7_GTID)).stream().map(Scratch::on))
            .map(scratch -> scratch.with(setUp))
            .toList());
  }

  public static boolean isSqlite(Scratch backend) throws SQLException {
    return backend.reader().getMetaData().getDatabaseProductName().equals("SQLite");
  }

  @Override
  public void afterClassTemplateInvocation(ExtensionContext context) throws SQLException {
    afterAll(context);
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    for (Scratch backend : all) {
      backend.close();
    }
  }
}
