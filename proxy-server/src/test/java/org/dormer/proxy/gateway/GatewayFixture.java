package org.dormer.proxy.gateway;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a gateway of its own, and a client of it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class GatewayFixture {
  static final String SERVER_PREPARES = "useServerPrepStmts=true&emulateUnsupportedPstmts=false";

  @TempDir Path directory;
  SqliteGateway gateway;
  Connection client;

  @BeforeEach
  void start() throws IOException, SQLException {
    gateway = new SqliteGateway(directory, 4);
    client = gateway.connect();
  }

  @AfterEach
  void stop() throws SQLException {
    gateway.close();
  }
}
