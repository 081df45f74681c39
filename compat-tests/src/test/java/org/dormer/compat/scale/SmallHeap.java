package org.dormer.compat.scale;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Java;
import org.dormer.compat.Sqlite;

/** A second JVM with 128 MB of heap and the old SQLite. */
final class SmallHeap {
  private SmallHeap() {}

  /** Runs a program, and returns all that it printed. */
  static String run(Class<?> program, Path spillDirectory, String... arguments)
      throws IOException, InterruptedException {
    String classPath =
        Sqlite.OLD.classPath().stream().map(Path::toString).collect(joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Xmx128m",
                "-Ddormer.spillDir=" + spillDirectory,
                "-classpath",
                classPath,
                program.getName()));
    command.addAll(List.of(arguments));
    return Java.run(command.toArray(String[]::new));
  }
}
