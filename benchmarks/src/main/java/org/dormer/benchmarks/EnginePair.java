package org.dormer.benchmarks;

import java.util.List;
import java.util.Locale;

/** A backend for Dormer, together with the modern engine whose windows are called native. */
enum EnginePair {
  SQLITE("SQLite"),
  MARIADB("MariaDB"),
  /** 5.7 against 8.4. */
  MYSQL("MySQL");

  private final String title;

  EnginePair(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The labels of the texts that this engine can run, the closest first. */
  List<String> dialects() {
    return this == MARIADB ? List.of(label(), MYSQL.label()) : List.of(label());
  }
}
