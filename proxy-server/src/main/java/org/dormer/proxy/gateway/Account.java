package org.dormer.proxy.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A user of the gateway, with a password hash of mysql_native_password, which all clients have. */
public final class Account {
  static final String PLUGIN = "mysql_native_password";

  /** Stands in for an unknown user, whose login then takes as long as another's. */
  static final Account NOBODY = new Account("", "00".repeat(20));

  private final String name;
  private final byte[] hash;

  /** Takes the 40 hexadecimal digits of a {@link #hash}. */
  public Account(String name, String digits) {
    this.name = name;
    hash = HexFormat.of().parseHex(digits);
  }

  /** What MySQL's PASSWORD() gives. */
  public static String hash(String password) {
    return "*" + HexFormat.of().withUpperCase().formatHex(sha1(sha1(password.getBytes(UTF_8))));
  }

  public String name() {
    return name;
  }

  /** A client's proof is SHA1(password) XOR SHA1(salt, hash). */
  boolean accepts(byte[] salt, byte[] proof) {
    if (proof.length != hash.length) {
      return false;
    }
    byte[] claimed = sha1(salt, hash);
    for (int i = 0; i < claimed.length; i++) {
      claimed[i] ^= proof[i];
    }
    return MessageDigest.isEqual(sha1(claimed), hash);
  }

  private static byte[] sha1(byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-1");
      for (byte[] part : parts) {
        digest.update(part);
      }
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-1", e);
    }
  }
}
