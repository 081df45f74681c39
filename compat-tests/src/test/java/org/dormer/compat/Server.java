package org.dormer.compat;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.sql.DriverManager;
import java.sql.SQLException;

/** The servers that {@code scripts/databases start} runs on loopback. */
public enum Server {
  MYSQL_5_7(57),
  MYSQL_8_4(84),
  MARIADB(10);

  private static final String NO_CONNECTION = "08S01";

  private final int offset;

  Server(int offset) {
    this.offset = offset;
  }

  public int port() {
    return Integer.parseInt(System.getenv().getOrDefault("DORMER_PORT_BASE", "23400")) + offset;
  }

  /** Skips the calling test if nothing listens on the port. In CI that is a failure instead. */
  public void require() throws SQLException {
    try {
      DriverManager.getConnection("jdbc:" + Connector.MYSQL.address(this, "", Account.OWNER))
          .close();
    } catch (SQLException e) {
      if (!NO_CONNECTION.equals(e.getSQLState())) {
        throw e;
      }
      String reason = this + " is not on port " + port() + ". Run scripts/databases start.";
      if (Boolean.parseBoolean(System.getenv("CI"))) {
        fail(reason, e);
      }
      abort(reason);
    }
  }
}
