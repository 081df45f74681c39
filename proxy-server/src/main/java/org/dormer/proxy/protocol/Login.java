package org.dormer.proxy.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.util.Arrays;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.PayloadWriter;

/**
 * A client's answer to the greeting, or its COM_CHANGE_USER.
 *
 * @param capabilities what the client asks for, which may be more than it was offered
 * @param proof what the plugin made of the password
 * @param database empty for none
 * @param plugin empty if the client names none
 */
@SuppressWarnings("ArrayRecordComponent")
public record Login(
    long capabilities, int collation, String user, byte[] proof, String database, String plugin) {
  /** The fields before the user's name, which alone make up a request for TLS. */
  private static final int FIXED_LENGTH = 32;

  private static final int COLLATION_OFFSET = 8;
  private static final int EXTENDED_OFFSET = 28;

  /** A login that must fail, and that a server's log shows as the proxy's. */
  public static byte[] ofNobody(long moreCapabilities) {
    return new PayloadWriter()
        .integer(
            Capability.LONG_PASSWORD
                | Capability.PROTOCOL_41
                | Capability.SECURE_CONNECTION
                | Capability.PLUGIN_AUTH
                | moreCapabilities,
            4)
        .integer(0, 4)
        .integer(CharacterSet.LATIN1.defaultCollation(), 1)
        .raw(new byte[23])
        .terminated("dormer_abandoned_login")
        .sized(new byte[0])
        .terminated("mysql_native_password")
        .toBytes();
  }

  /** The capabilities at the start of a login or of a request for TLS. */
  public static long capabilities(byte[] payload) throws ProtocolException {
    if (!Capability.has(new PacketParser(payload).integer(2), Capability.PROTOCOL_41)) {
      throw new ProtocolException("The client's protocol is older than that of MySQL 4.1");
    }
    return new PacketParser(payload).integer(4)
        | new PacketParser(payload).skip(EXTENDED_OFFSET).integer(4) << 32;
  }

  /** The same login with other capabilities. */
  public static byte[] withCapabilities(byte[] payload, long capabilities) {
    return new PayloadWriter()
        .integer(capabilities, 4)
        .raw(Arrays.copyOfRange(payload, 4, EXTENDED_OFFSET))
        .integer(capabilities >> 32, 4)
        .raw(Arrays.copyOfRange(payload, FIXED_LENGTH, payload.length))
        .toBytes();
  }

  /** The same login with another collation. */
  public static byte[] withCollation(byte[] payload, int collation) {
    byte[] changed = payload.clone();
    changed[COLLATION_OFFSET] = (byte) collation;
    return changed;
  }

  /** The request for TLS that goes before a login. */
  public static byte[] tlsRequest(byte[] payload) {
    return Arrays.copyOf(payload, FIXED_LENGTH);
  }

  public static Login parse(byte[] payload) throws ProtocolException {
    long capabilities = capabilities(payload);
    int collation = (int) new PacketParser(payload).skip(COLLATION_OFFSET).integer(1);
    CharacterSet names = CharacterSet.ofLogin(collation);
    PacketParser in = new PacketParser(payload).skip(FIXED_LENGTH);
    String user = names.decode(in.terminated());
    byte[] proof =
        Capability.has(capabilities, Capability.LONG_AUTH_DATA)
            ? in.sized()
            : shortProof(in, capabilities);
    String database =
        Capability.has(capabilities, Capability.CONNECT_WITH_DB)
            ? names.decode(in.terminated())
            : "";
    return new Login(capabilities, collation, user, proof, database, plugin(in, capabilities));
  }

  /** Reads a COM_CHANGE_USER of the client that logged in with this. */
  public Login changeUser(byte[] command) throws ProtocolException {
    PacketParser in = new PacketParser(command).skip(1);
    byte[] name = in.terminated();
    byte[] newProof = shortProof(in, capabilities);
    byte[] schema = in.terminated();
    int newCollation = in.hasMore() ? (int) in.integer(2) : collation;
    CharacterSet names = CharacterSet.ofLogin(newCollation);
    return new Login(
        capabilities,
        newCollation,
        names.decode(name),
        newProof,
        names.decode(schema),
        plugin(in, capabilities));
  }

  /** The same COM_CHANGE_USER with another collation, if it names one. */
  public byte[] changeUserWithCollation(byte[] command, int newCollation) throws ProtocolException {
    PacketParser in = new PacketParser(command).skip(1);
    in.terminated();
    shortProof(in, capabilities);
    in.terminated();
    if (!in.hasMore()) {
      return command;
    }
    byte[] tail = in.skip(2).rest();
    return new PayloadWriter()
        .raw(Arrays.copyOf(command, command.length - tail.length - 2))
        .integer(newCollation, 2)
        .raw(tail)
        .toBytes();
  }

  private static byte[] shortProof(PacketParser in, long capabilities) throws ProtocolException {
    return Capability.has(capabilities, Capability.SECURE_CONNECTION)
        ? in.raw(in.integer(1))
        : in.terminated();
  }

  private static String plugin(PacketParser in, long capabilities) throws ProtocolException {
    return Capability.has(capabilities, Capability.PLUGIN_AUTH)
        ? new String(in.terminated(), UTF_8)
        : "";
  }
}
