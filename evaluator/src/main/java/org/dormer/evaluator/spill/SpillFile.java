package org.dormer.evaluator.spill;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.BatchCodec;
import org.dormer.evaluator.column.Vector;
import org.jspecify.annotations.Nullable;

/** The one file of a query. It is created on first use and does not outlive the process. */
final class SpillFile {
  /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
  private static final int MAX_TRANSFER = 128 << 10;

  /** Pages are cut much smaller, so only wide rows make a batch this large. */
  private static final int WIDE_BYTES = 128 << 10;

  /** A place in the file, and the checksum of what is there. */
  record Extent(long offset, int length, int checksum) {}

  private interface Transfer {
    int run(FileChannel channel, ByteBuffer bytes, long offset) throws IOException;
  }

  private final Path directory;
  private final long limit;
  private final FileSpace space = new FileSpace();

  /** Vectors share heaps freely, so only the collector knows when one's place is free. */
  private final Map<Reference<?>, Extent> heaps = new HashMap<>();

  private final ReferenceQueue<SpilledHeap> unusedHeaps = new ReferenceQueue<>();

  private byte[] reusable = {};
  private @Nullable FileChannel channel;
  private long fileLength;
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
    Map<Integer, SpilledHeap> apart = batch.byteSize() < WIDE_BYTES ? Map.of() : writeHeaps(batch);
    byte[] bytes = buffer(BatchCodec.maxBytes(batch, apart));
    ByteBuffer out = ByteBuffer.wrap(bytes);
    BatchCodec.write(batch, apart, out);
    return new SpilledBatch(this, write(bytes, out.position()), apart);
  }

  /** The large heaps by column. Those that are in this file already stay where they are. */
  private Map<Integer, SpilledHeap> writeHeaps(Batch batch) {
    Map<Integer, SpilledHeap> apart = new HashMap<>();
    for (int index = 0; index < batch.columns().size(); index++) {
      Vector column = batch.column(index);
      if (column.lazyHeap() instanceof SpilledHeap written && written.file == this) {
        apart.put(index, written);
      } else if (column.heapSize() >= Vector.LARGE_BYTES) {
        Extent extent = write(column.heap(), column.heapSize());
        SpilledHeap heap = new SpilledHeap(this, extent, column.heap());
        heaps.put(new PhantomReference<>(heap, unusedHeaps), extent);
        apart.put(index, heap);
      }
    }
    return apart;
  }

  private Extent write(byte[] bytes, int length) {
    for (Reference<?> heap = unusedHeaps.poll(); heap != null; heap = unusedHeaps.poll()) {
      free(requireNonNull(heaps.remove(heap)));
    }
    long offset = space.allocate(length);
    growTo(offset + length);
    Extent extent = new Extent(offset, length, checksum(bytes, length));
    transfer(FileChannel::write, ByteBuffer.wrap(bytes), offset, length);
    bytesWritten += length;
    return extent;
  }

  private void growTo(long end) {
    if (end > limit) {
      throw new EvaluationException(
          EvaluationException.Reason.LIMIT_EXCEEDED,
          "The query needs more than "
              + limit
              + " bytes of temporary disk space. Raise dormer.spillLimit or dormer.memory.");
    }
    if (end > fileLength && !closed) {
      SpillDisk.under(directory).take(end - fileLength, limit);
      fileLength = end;
    }
  }

  synchronized Batch read(Extent extent, Map<Integer, SpilledHeap> apart) {
    byte[] bytes = buffer(extent.length);
    read(extent, bytes);
    return BatchCodec.read(ByteBuffer.wrap(bytes), apart);
  }

  synchronized void read(Extent extent, byte[] into) {
    transfer(FileChannel::read, ByteBuffer.wrap(into), extent.offset, extent.length);
    if (checksum(into, extent.length) != extent.checksum) {
      throw failure(new IOException("the data read back is not what was written"));
    }
  }

  synchronized void free(Extent extent) {
    space.free(extent.offset, extent.length);
  }

  synchronized void close() {
    if (fileLength > 0 && !closed) {
      SpillDisk.under(directory).giveBack(fileLength);
    }
    closed = true;
    if (channel != null) {
      try {
        channel.close();
      } catch (IOException e) {
        // The descriptor is released all the same, and nobody needs the contents any more.
      }
    }
  }

  private byte[] buffer(int length) {
    if (length > MAX_TRANSFER) {
      return new byte[length];
    }
    if (length > reusable.length) {
      reusable = new byte[Math.min(MAX_TRANSFER, 2 * length)];
    }
    return reusable;
  }

  private void transfer(Transfer transfer, ByteBuffer bytes, long offset, int length) {
    // A pending interrupt would close the channel, and with it a result that is still being read.
    boolean interrupted = Thread.interrupted();
    try {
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

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private EvaluationException failure(IOException cause) {
    return new EvaluationException(
        EvaluationException.Reason.SPILL_FAILED,
        "Cannot use a temporary file in " + directory + " (dormer.spillDir): " + cause,
        cause);
  }
}
