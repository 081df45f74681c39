package org.dormer.evaluator.spill;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.BatchCodec;
import org.jspecify.annotations.Nullable;

/** The one file of a query. It is created on first use and does not outlive the process. */
final class SpillFile {
  /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
  private static final int MAX_TRANSFER = 256 << 10;

  private interface Transfer {
    int run(FileChannel channel, ByteBuffer bytes, long offset) throws IOException;
  }

  private final Path directory;
  private final long limit;
  private final FileSpace space = new FileSpace();
  private ByteBuffer reusable = ByteBuffer.allocate(0);
  private @Nullable FileChannel channel;
  private long bytesWritten;
  private boolean closed;

  SpillFile(Path directory, long limit) {
    this.directory = directory;
    this.limit = limit;
  }

  synchronized long bytesWritten() {
    return bytesWritten;
  }

  synchronized SpilledBatch write(Batch batch) {
    ByteBuffer bytes = buffer(BatchCodec.maxBytes(batch));
    BatchCodec.write(batch, bytes);
    int length = bytes.position();
    long offset = space.allocate(length);
    if (offset + length > limit) {
      throw new EvaluationException(
          EvaluationException.Reason.LIMIT_EXCEEDED,
          "The query needs more than "
              + limit
              + " bytes of temporary disk space. Raise dormer.spillLimit or dormer.memory.");
    }
    transfer(FileChannel::write, bytes, offset, length);
    bytesWritten += length;
    return new SpilledBatch(this, offset, length, checksum(bytes, length));
  }

  synchronized Batch read(SpilledBatch batch) {
    ByteBuffer bytes = buffer(batch.length);
    transfer(FileChannel::read, bytes, batch.offset, batch.length);
    if (checksum(bytes, batch.length) != batch.checksum) {
      throw failure(new IOException("the data read back is not what was written"));
    }
    return BatchCodec.read(bytes.rewind());
  }

  synchronized void free(SpilledBatch batch) {
    space.free(batch.offset, batch.length);
  }

  synchronized void close() {
    closed = true;
    if (channel != null) {
      try {
        channel.close();
      } catch (IOException e) {
        // The descriptor is released all the same, and nobody needs the contents any more.
      }
    }
  }

  private ByteBuffer buffer(int length) {
    if (length > MAX_TRANSFER) {
      return ByteBuffer.allocate(length);
    }
    if (length > reusable.capacity()) {
      reusable = ByteBuffer.allocate(Math.min(MAX_TRANSFER, 2 * length));
    }
    return reusable.clear();
  }

  private void transfer(Transfer transfer, ByteBuffer bytes, long offset, int length) {
    // A pending interrupt would close the channel, and with it a result that is still being read.
    boolean interrupted = Thread.interrupted();
    try {
      bytes.rewind();
      while (bytes.position() < length) {
        bytes.limit(bytes.position() + Math.min(length - bytes.position(), MAX_TRANSFER));
        if (transfer.run(channel(), bytes, offset + bytes.position()) < 0) {
          throw new EOFException("the file has been cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private FileChannel channel() throws IOException {
    if (closed) {
      throw new IOException("the query has been closed");
    }
    if (channel == null) {
      channel = SpillDirectory.create(directory);
    }
    return channel;
  }

  private static int checksum(ByteBuffer bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.slice(0, length));
    return (int) crc.getValue();
  }

  private EvaluationException failure(IOException cause) {
    return new EvaluationException(
        EvaluationException.Reason.SPILL_FAILED,
        "Cannot use a temporary file in " + directory + " (dormer.spillDir): " + cause,
        cause);
  }
}
