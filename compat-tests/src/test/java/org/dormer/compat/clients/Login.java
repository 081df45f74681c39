package org.dormer.compat.clients;

import java.util.ArrayList;
import java.util.List;

/** Where on loopback a client connects, and as whom. */
public record Login(int port, String user, String password, String database) {
  /** For {@code mariadb} and {@code mariadb-dump}. */
  public List<String> commandLine(String... options) {
    List<String> arguments = new ArrayList<>();
    arguments.addAll(List.of("--no-defaults", "--host=127.0.0.1", "--port=" + port));
    arguments.addAll(List.of("--user=" + user, "--password=" + password));
    arguments.add("--default-character-set=utf8mb4");
    arguments.addAll(List.of(options));
    arguments.add(database);
    return arguments;
  }

  /** For the scripts among the test resources. */
  public List<String> script(String name, String... more) {
    List<String> arguments = new ArrayList<>();
    arguments.add("src/test/resources/clients/" + name);
    arguments.addAll(List.of(Integer.toString(port), user, password, database));
    arguments.addAll(List.of(more));
    return arguments;
  }
}
