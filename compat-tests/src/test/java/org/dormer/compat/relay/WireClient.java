package org.dormer.compat.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.dormer.proxy.protocol.Capability.CONNECT_WITH_DB;
import static org.dormer.proxy.protocol.Capability.DEPRECATE_EOF;
import static org.dormer.proxy.protocol.Capability.LOCAL_FILES;
import static org.dormer.proxy.protocol.Capability.LONG_PASSWORD;
import static org.dormer.proxy.protocol.Capability.MULTI_RESULTS;
import static org.dormer.proxy.protocol.Capability.PLUGIN_AUTH;
import static org.dormer.proxy.protocol.Capability.PROTOCOL_41;
import static org.dormer.proxy.protocol.Capability.SECURE_CONNECTION;
import static org.dormer.proxy.protocol.Capability.SSL;
import static org.dormer.proxy.protocol.Capability.TRANSACTIONS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketParser;
import org.dormer.proxy.protocol.Status;

/**
 * A client that sends whatever it is told to, and gives replies as lines of text. Statements and
 * values have one character for each byte.
 */
final class WireClient extends Peer {
  private static final long BASIC =
      LONG_PASSWORD
          | PROTOCOL_41
          | SECURE_CONNECTION
          | PLUGIN_AUTH
          | CONNECT_WITH_DB
          | TRANSACTIONS
          | MULTI_RESULTS
          | LOCAL_FILES;

  /** Releases differ in the two flags about indexes, and in what they track. */
  private static final int COMPARABLE = ~(0x30 | Status.SESSION_STATE_CHANGED);

  Greeting greeting;
  String file = "";
  List<ColumnDefinition> columns;
  OkPacket lastOk;
  private long capabilities;

  WireClient(int port) throws IOException {
    super(new Socket(InetAddress.getLoopbackAddress(), port));
  }

  /** Logs in as root, which has no password. */
  static WireClient loggedIn(int port, String database, long more) throws IOException {
    WireClient client = new WireClient(port);
    client.sendLogin(database, more, "mysql_native_password", "");
    client.authenticate();
    return client;
  }

  void sendLogin(String database, long more, String plugin, String proof) throws IOException {
    greeting = Greeting.parse(read());
    capabilities = BASIC | more;
    byte[] login =
        new PayloadWriter()
            .integer(capabilities, 4)
            .integer(1 << 30, 4)
            .integer(45, 1)
            .raw(new byte[19])
            .integer(capabilities >> 32, 4)
            .terminated("root")
            .sized(bytes(proof))
            .terminated(database)
            .terminated(plugin)
            .toBytes();
    if (Capability.has(capabilities, SSL)) {
      write(Login.tlsRequest(login));
      startTls(Certificate.LOOPBACK.context(), true, "TLSv1.3");
    }
    write(login);
  }

  void authenticate() throws IOException {
    for (byte[] reply = read(); reply[0] != 0; reply = read()) {
      if (ErrPacket.is(reply)) {
        throw new IOException(error(reply));
      }
      write(new byte[0]);
    }
  }

  List<String> query(String sql) throws IOException {
    send(CommandCode.QUERY, sql);
    return reply(false);
  }

  /** The first row of a query. */
  String row(String sql) throws IOException {
    List<String> lines = query(sql);
    return lines.get(Math.min(1, lines.size() - 1));
  }

  void send(CommandCode command, String argument) throws IOException {
    writeCommand(command.begin().raw(bytes(argument)).toBytes());
  }

  void send(CommandCode command, int statement, String hex) throws IOException {
    writeCommand(
        command
            .begin()
            .integer(statement, 4)
            .raw(HexFormat.of().parseHex(hex.replace(" ", "")))
            .toBytes());
  }

  int prepare(String sql) throws IOException {
    send(CommandCode.PREPARE, sql);
    return prepared();
  }

  int prepared() throws IOException {
    PacketParser head = new PacketParser(read());
    if (head.integer(1) != 0) {
      throw new IOException("error " + head.integer(2));
    }
    int id = (int) head.integer(4);
    long count = head.integer(2);
    for (long group : new long[] {head.integer(2), count}) {
      define(group);
      if (group > 0 && !Capability.has(capabilities, DEPRECATE_EOF)) {
        read();
      }
    }
    return id;
  }

  /** Executes without a cursor. The parameters start at their NULL bitmap. */
  List<String> execute(int statement, String parameters) throws IOException {
    send(CommandCode.EXECUTE, statement, "00 01000000" + parameters);
    return reply(true);
  }

  List<String> reply(boolean binary) throws IOException {
    List<String> lines = new ArrayList<>();
    do {
      byte[] first = read();
      if (first[0] == (byte) 0xfb) {
        for (byte piece : bytes(file)) {
          write(new byte[] {piece});
        }
        write(new byte[0]);
        first = read();
      }
      if (first[0] == 0 || first[0] == (byte) 0xfe || ErrPacket.is(first)) {
        lines.add(end(first));
        continue;
      }
      define(new PacketParser(first).length());
      lines.add(columns.stream().map(ColumnDefinition::name).toList().toString());
      String separator = Capability.has(capabilities, DEPRECATE_EOF) ? "" : end(read());
      if (!separator.isEmpty() && (lastOk.status() & Status.CURSOR_EXISTS) != 0) {
        lines.add(separator);
      } else {
        lines.addAll(rows(binary));
      }
    } while (lastOk != null && (lastOk.status() & Status.MORE_RESULTS) != 0);
    return lines;
  }

  List<String> rows(boolean binary) throws IOException {
    List<String> lines = new ArrayList<>();
    byte[] row = read();
    for (; !ErrPacket.is(row) && !OkPacket.isEnd(row[0] & 0xff, row.length); row = read()) {
      List<String> values = new ArrayList<>();
      for (PacketParser in = new PacketParser(row); !binary && in.hasMore(); ) {
        long length = in.length();
        values.add(length == PacketParser.NULL ? "NULL" : new String(in.raw(length), ISO_8859_1));
      }
      lines.add(binary ? HexFormat.of().formatHex(row) : String.join("|", values));
    }
    lines.add(end(row));
    return lines;
  }

  private void define(long count) throws IOException {
    columns = new ArrayList<>();
    while (columns.size() < count) {
      columns.add(ColumnDefinition.parse(read(), ISO_8859_1));
    }
  }

  private String end(byte[] payload) throws IOException {
    lastOk = ErrPacket.is(payload) ? null : OkPacket.parse(payload, capabilities);
    return lastOk == null
        ? "error " + ErrPacket.parse(payload, CharacterSet.UTF8MB4).getErrorCode()
        : "ok rows=%d key=%d status=%x warnings=%d %s"
            .formatted(
                lastOk.affectedRows(),
                lastOk.lastInsertId(),
                lastOk.status() & COMPARABLE,
                lastOk.warnings(),
                new String(lastOk.info(), UTF_8))
            .strip();
  }

  /** The code and message of an error. */
  static String error(byte[] payload) throws IOException {
    var error = ErrPacket.parse(payload, CharacterSet.UTF8MB4);
    return error.getErrorCode() + " " + error.getMessage();
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
