package org.dormer.evaluator.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Names and creates spill files. A file is created and opened in one step, and its owner never uses
 * its name again. So anyone may delete a file of such a name, even one of a process that is alive.
 */
public final class SpillDirectory {
  private static final Pattern NAME =
      Pattern.compile("dormer-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.spill");
  private static final Set<OpenOption> OPTIONS = Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
  private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

  private SpillDirectory() {}

  /**
   * A file for its owner only. On POSIX it is unlinked at once; Windows deletes it when its handle
   * is closed, which the end of the process does too.
   */
  static FileChannel create(Path directory) throws IOException {
    Path path = directory.resolve("dormer-" + UUID.randomUUID() + ".spill");
    return directory.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? FileChannel.open(
            path,
            OPTIONS,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
        : FileChannel.open(path, OPTIONS);
  }

  /**
   * Deletes what a kill just before the unlinking, or a loss of power, has left: once for each
   * directory, and as far as this user may.
   */
  public static void sweep(Path directory) {
    File[] left =
        SWEPT.add(directory)
            ? directory
                .toFile()
                .listFiles(file -> NAME.matcher(file.getName()).matches() && file.isFile())
            : null;
    if (left != null) {
      for (File file : left) {
        file.delete();
      }
    }
  }
}
