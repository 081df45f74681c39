package org.dormer.proxy.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.util.Arrays;
import org.dormer.driver.wire.PayloadWriter;

/**
 * A server's first message.
 *
 * @param salt the challenge, without the zero that follows it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Greeting(
    String version,
    long connectionId,
    byte[] salt,
    long capabilities,
    int collation,
    int status,
    String plugin) {
  private static final int PROTOCOL = 10;
  private static final int SALT_HEAD = 8;
  private static final int SHORTEST_SALT_TAIL = 12;

  public static Greeting parse(byte[] payload) throws ProtocolException {
    PacketParser in = new PacketParser(payload);
    if (in.integer(1) != PROTOCOL) {
      throw new ProtocolException("The server does not speak version 10 of the MySQL protocol");
    }
    String version = new String(in.terminated(), UTF_8);
    long connectionId = in.integer(4);
    PayloadWriter salt = new PayloadWriter().raw(in.raw(SALT_HEAD));
    long capabilities = in.skip(1).integer(2);
    int collation = (int) in.integer(1);
    int status = (int) in.integer(2);
    capabilities |= in.integer(2) << 16;
    long saltLength = in.integer(1) - 1;
    capabilities |= in.skip(6).integer(4) << 32;
    salt.raw(in.raw(Math.max(SHORTEST_SALT_TAIL, saltLength - SALT_HEAD)));
    String plugin = new String(in.skip(1).terminated(), UTF_8);
    return new Greeting(
        version, connectionId, salt.toBytes(), capabilities, collation, status, plugin);
  }

  public Greeting offering(long offered) {
    return new Greeting(version, connectionId, salt, offered, collation, status, plugin);
  }

  public Greeting offeringTls(boolean offered) {
    return offering(offered ? capabilities | Capability.SSL : capabilities & ~Capability.SSL);
  }

  public Greeting reporting(String reported) {
    return new Greeting(reported, connectionId, salt, capabilities, collation, status, plugin);
  }

  public byte[] toPayload() {
    boolean plugins = Capability.has(capabilities, Capability.PLUGIN_AUTH);
    PayloadWriter out =
        new PayloadWriter()
            .integer(PROTOCOL, 1)
            .terminated(version)
            .integer(connectionId, 4)
            .raw(Arrays.copyOf(salt, SALT_HEAD))
            .integer(0, 1)
            .integer(capabilities, 2)
            .integer(collation, 1)
            .integer(status, 2)
            .integer(capabilities >> 16, 2)
            .integer(plugins ? salt.length + 1 : 0, 1)
            .integer(0, 6)
            .integer(capabilities >> 32, 4)
            .raw(Arrays.copyOfRange(salt, SALT_HEAD, salt.length))
            .integer(0, 1);
    return (plugins ? out.terminated(plugin) : out).toBytes();
  }
}
