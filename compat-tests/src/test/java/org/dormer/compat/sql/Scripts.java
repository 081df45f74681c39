package org.dormer.compat.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Files of statements, one to a line, that lie beside these tests. */
final class Scripts {
  private Scripts() {}

  static String[] read(String... names) {
    return Stream.of(names).flatMap(Scripts::statements).toArray(String[]::new);
  }

  private static Stream<String> statements(String name) {
    try (InputStream file = Scripts.class.getResourceAsStream(name + ".sql")) {
      return new String(file.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("--"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
