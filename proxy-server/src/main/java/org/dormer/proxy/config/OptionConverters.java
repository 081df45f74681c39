package org.dormer.proxy.config;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.driver.Options;
import org.dormer.proxy.gateway.Account;
import org.dormer.proxy.relay.RelaySettings.Encryption;
import org.dormer.rewriter.session.Mode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. No error repeats a value, since a misplaced one may be secret. */
final class OptionConverters {
  private static final String HOST = "(\\[[\\p{XDigit}:.]+]|[\\w.-]+)";
  private static final int LAST_PORT = 65_535;

  private OptionConverters() {}

  private static Matcher match(String regex, String text, String expected) {
    Matcher match = Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text.strip());
    require(match.matches(), expected);
    return match;
  }

  private static void require(boolean met, String expected) {
    if (!met) {
      throw expected(expected);
    }
  }

  private static TypeConversionException expected(String what) {
    return new TypeConversionException("expected " + what + ".");
  }

  private static <E extends Enum<E>> E choose(E[] choices, String text) {
    List<String> names = Arrays.stream(choices).map(choice -> spell(choice.name())).toList();
    int index = names.indexOf(spell(text.strip()));
    require(index >= 0, "one of " + String.join(", ", names));
    return choices[index];
  }

  private static String spell(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static final class Address implements ITypeConverter<InetSocketAddress> {
    @Override
    public InetSocketAddress convert(String text) {
      Matcher match = match(HOST + ":(\\d{1,5})", text, "HOST:PORT, such as 127.0.0.1:3307");
      int port = Integer.parseInt(match.group(2));
      require(port <= LAST_PORT, "a port up to " + LAST_PORT);
      InetSocketAddress address = new InetSocketAddress(match.group(1), port);
      require(!address.isUnresolved(), "a host that is known");
      return address;
    }
  }

  static final class Network implements ITypeConverter<IpSubnetFilterRule> {
    @Override
    public IpSubnetFilterRule convert(String text) {
      String expected = "an IP address or a network such as 10.0.0.0/8";
      Matcher match = match("([\\p{XDigit}:.]+)(?:/(\\d{1,3}))?", text, expected);
      InetAddress address = NetUtil.createInetAddressFromIpAddressString(match.group(1));
      if (address == null) {
        throw expected(expected);
      }
      int bits = Byte.SIZE * address.getAddress().length;
      int prefix = match.group(2) == null ? bits : Integer.parseInt(match.group(2));
      require(prefix <= bits, expected);
      return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
    }
  }

  static final class PositiveInteger implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return Integer.valueOf(match("[1-9]\\d{0,8}", text, "a whole number above zero").group());
    }
  }

  /** A size as the driver spells it. */
  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Properties size = new Properties();
      size.setProperty("dormer.spillLimit", text);
      try {
        return Options.parse("", size, new Properties()).settings().spillLimit();
      } catch (SQLException e) {
        throw expected("a size such as 64m or 2g");
      }
    }
  }

  static final class Time implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Matcher match = match("(\\d{1,9})\\s*(ms|s|m)?", text, "a time such as 500ms, 10s or 2m");
      long count = Long.parseLong(match.group(1));
      if ("ms".equalsIgnoreCase(match.group(2))) {
        return Duration.ofMillis(count);
      }
      return Duration.ofSeconds("m".equalsIgnoreCase(match.group(2)) ? 60 * count : count);
    }
  }

  static final class Switch implements ITypeConverter<Boolean> {
    @Override
    public Boolean convert(String text) {
      return match("(true|yes|on|1)|false|no|off|0", text, "true or false").group(1) != null;
    }
  }

  static final class File implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
      Path path = Path.of(text.strip());
      require(Files.isRegularFile(path) && Files.isReadable(path), "a file that can be read");
      return path;
    }
  }

  static final class Directory implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
      Path path = Path.of(text.strip());
      require(Files.isDirectory(path) && Files.isWritable(path), "a writable directory");
      return path;
    }
  }

  static final class User implements ITypeConverter<Account> {
    @Override
    public Account convert(String text) {
      Matcher match =
          match(
              "([^\\s:]+)\\s*:\\s*\\*(\\p{XDigit}{40})",
              text,
              "NAME:HASH, with a hash from dormer hash-password");
      return new Account(match.group(1), match.group(2));
    }
  }

  static final class Url implements ITypeConverter<BackendUrl> {
    @Override
    public BackendUrl convert(String text) {
      if (text.strip().matches("(?is)jdbc:\\w.*")) {
        return new BackendUrl.Jdbc(text.strip().replaceFirst("(?i)^jdbc:(dormer:)?", "jdbc:"));
      }
      Matcher match =
          match(
              "mysql://" + HOST + "(?::([1-9]\\d{0,4}))?/?",
              text,
              "a JDBC URL, or mysql://HOST:PORT without a user or database");
      int port = match.group(2) == null ? 3306 : Integer.parseInt(match.group(2));
      require(port <= LAST_PORT, "a port up to " + LAST_PORT);
      return new BackendUrl.MySql(match.group(1).replaceAll("[\\[\\]]", ""), port);
    }
  }

  static final class WindowMode implements ITypeConverter<Mode> {
    @Override
    public Mode convert(String text) {
      return choose(Mode.values(), text);
    }
  }

  static final class TlsMode implements ITypeConverter<Encryption> {
    @Override
    public Encryption convert(String text) {
      return choose(Encryption.values(), text);
    }
  }
}
