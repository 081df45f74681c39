package org.dormer.compat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** The servers that {@code scripts/databases start} runs on loopback. */
public enum Server {
  MYSQL_5_5(55),
  MYSQL_5_7(57),
  /** With a binary log and {@code enforce_gtid_consistency}. */
  MYSQL_5_7_GTID(58),
  MYSQL_8_4(84),
  MARIADB(10);

  private final int offset;

  Server(int offset) {
    this.offset = offset;
  }

  public int port() {
    return Integer.parseInt(System.getenv().getOrDefault("DORMER_PORT_BASE", "23400")) + offset;
  }

  /** Skips the calling test if nothing listens on the port. In CI that is a failure instead. */
  public void require() {
    try {
      new Socket(InetAddress.getLoopbackAddress(), port()).close();
    } catch (IOException e) {
      Prerequisites.missing(this + " is not on port " + port() + ". Run scripts/databases start.");
    }
  }
}
