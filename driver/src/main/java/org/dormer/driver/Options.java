package org.dormer.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.SpillDirectory;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The {@code dormer.*} options of a connection, and what remains for the vendor's driver.
 *
 * <p>No error repeats an option's value: after a wrong separator, it may hold a password.
 */
public final class Options {
  private static final String PREFIX = "dormer.";
  private static final Pattern IN_URL =
      Pattern.compile(
          "[?&;]\\s*(dormer(?:\\.|%2e)[^?&;=]*)(?:=([^?&;]*))?", Pattern.CASE_INSENSITIVE);
  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(?:([kmgt])(?:i?b)?|b)?");

  /** A system property that the optimizer reads, and no option of a connection. */
  private static final String DISABLED_RULES = "dormer.optimizer.disabled";

  /** Connections that ask for the same amount of memory share it. */
  private static final Map<Long, MemoryBudget> BUDGETS = new ConcurrentHashMap<>();

  private enum Option {
    MODE("dormer.mode", "auto, always or never"),
    MEMORY("dormer.memory", "a size above zero, such as 64m or 2g"),
    SPILL_DIR("dormer.spillDir", "a directory that exists"),
    SPILL_LIMIT("dormer.spillLimit", "a size such as 500m or 10g"),
    REPORT_MYSQL8("dormer.reportMysql8", "true or false"),
    PIPELINING("dormer.pipelining", "true or false");

    private final String key;
    private final String expected;

    Option(String key, String expected) {
      this.key = key;
      this.expected = expected;
    }

    static Option named(String key) throws SQLException {
      for (Option option : values()) {
        if (option.key.equalsIgnoreCase(key.strip())) {
          return option;
        }
      }
      throw new SQLException(
          "Unknown option "
              + key.strip().replaceFirst("(?s)[^\\w.-].*", "...")
              + ". The options are "
              + Arrays.stream(values()).map(option -> option.key).collect(Collectors.joining(", "))
              + ".",
          "08001");
    }

    SQLException malformed() {
      return new SQLException("The option " + key + " must be " + expected + ".", "08001");
    }
  }

  private final Map<Option, String> values = new EnumMap<>(Option.class);
  private final String vendorUrl;
  private final Properties vendorProperties;

  private Options(String url, Properties properties, Properties system) throws SQLException {
    Properties defaults = (Properties) system.clone();
    defaults.remove(DISABLED_RULES);
    take(defaults);
    vendorProperties = take(properties);
    vendorUrl = take(url);
  }

  /** Reads the options. The URL overrides the properties, which override the system's. */
  public static Options parse(String url, Properties properties, Properties system)
      throws SQLException {
    return new Options(url, properties, system);
  }

  /** The URL without Dormer's options, and otherwise as it was written. */
  public String vendorUrl() {
    return vendorUrl;
  }

  public Properties vendorProperties() {
    return vendorProperties;
  }

  /** The options' values, with defaults for those that were not given. */
  public Settings settings() throws SQLException {
    long memory = size(Option.MEMORY, Runtime.getRuntime().maxMemory() / 4);
    if (memory == 0) {
      throw Option.MEMORY.malformed();
    }
    Path spillDir = spillDirectory();
    SpillDirectory.sweep(spillDir);
    return new Settings(
        mode(),
        BUDGETS.computeIfAbsent(memory, MemoryBudget::new),
        spillDir,
        size(Option.SPILL_LIMIT, Long.MAX_VALUE),
        isOn(Option.REPORT_MYSQL8, false),
        isOn(Option.PIPELINING, true));
  }

  List<DriverPropertyInfo> describe() {
    List<DriverPropertyInfo> all = new ArrayList<>();
    for (Option option : Option.values()) {
      DriverPropertyInfo info = new DriverPropertyInfo(option.key, values.get(option));
      info.description = option.expected;
      all.add(info);
    }
    return all;
  }

  private Properties take(Properties properties) throws SQLException {
    // Neither view is complete: one lacks the defaults, the other the values that are not strings.
    Map<Object, Object> all = new HashMap<>();
    properties.stringPropertyNames().forEach(key -> all.put(key, properties.getProperty(key, "")));
    all.putAll(properties);
    Properties rest = new Properties();
    for (Map.Entry<Object, Object> entry : all.entrySet()) {
      String key = entry.getKey().toString();
      if (key.strip().regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
        values.put(Option.named(key), entry.getValue().toString().strip());
      } else {
        rest.put(entry.getKey(), entry.getValue());
      }
    }
    return rest;
  }

  private String take(String url) throws SQLException {
    StringBuilder rest = new StringBuilder(url);
    Matcher match = IN_URL.matcher(rest);
    for (int from = 0; match.find(from); ) {
      Option option = Option.named(match.group(1).replaceAll("(?i)%2e", ".").replace("%20", " "));
      values.put(option, decode(option, match.group(2)).strip());
      from = match.start();
      if (from == rest.indexOf("?") && match.end() < rest.length()) {
        rest.setCharAt(match.end(), '?'); // The next option becomes the first.
      }
      rest.delete(from, match.end());
    }
    return rest.toString();
  }

  private static String decode(Option option, @Nullable String value) throws SQLException {
    try {
      // A plus sign in a path is not a space.
      return value == null ? "" : URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw option.malformed();
    }
  }

  private Mode mode() throws SQLException {
    try {
      return Mode.valueOf(values.getOrDefault(Option.MODE, "auto").toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw Option.MODE.malformed();
    }
  }

  private boolean isOn(Option option, boolean fallback) throws SQLException {
    return switch (values.getOrDefault(option, String.valueOf(fallback)).toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw option.malformed();
    };
  }

  private long size(Option option, long fallback) throws SQLException {
    String value = values.get(option);
    if (value == null) {
      return fallback;
    }
    Matcher size = SIZE.matcher(value.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw option.malformed();
    }
    long unit = size.group(2) == null ? 1 : 1024L << (10 * "kmgt".indexOf(size.group(2)));
    BigInteger bytes =
        new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit)).toBigInteger();
    if (bytes.bitLength() >= Long.SIZE) {
      throw option.malformed();
    }
    return bytes.longValue();
  }

  private Path spillDirectory() throws SQLException {
    String value = values.get(Option.SPILL_DIR);
    if (value == null) {
      return Path.of(System.getProperty("java.io.tmpdir"));
    }
    if (!new File(value).isDirectory()) {
      throw Option.SPILL_DIR.malformed();
    }
    return Path.of(value);
  }
}
