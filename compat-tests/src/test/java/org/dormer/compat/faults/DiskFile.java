package org.dormer.compat.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** An open file of a {@link Disk}. */
final class DiskFile extends FileChannel {
  private final Disk disk;
  private final FileChannel real;

  DiskFile(Disk disk, FileChannel real) {
    this.disk = disk;
    this.real = real;
    disk.files.add(real);
  }

  @Override
  protected void implCloseChannel() throws IOException {
    disk.files.remove(real);
    real.close();
  }

  /** Like a real disk that fills up, it first takes the part that fits. */
  @Override
  public int write(ByteBuffer bytes, long offset) throws IOException {
    disk.transfers.step();
    if (offset >= disk.capacity) {
      throw new IOException("No space left on device");
    }
    int fitting = (int) Math.min(bytes.remaining(), disk.capacity - offset);
    int written = real.write(bytes.slice(bytes.position(), fitting), offset);
    bytes.position(bytes.position() + written);
    disk.highWater = Math.max(disk.highWater, offset + written);
    return written;
  }

  @Override
  public int write(ByteBuffer bytes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long write(ByteBuffer[] buffers, int first, int count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int read(ByteBuffer bytes, long offset) throws IOException {
    disk.transfers.step();
    return real.read(bytes, offset);
  }

  @Override
  public int read(ByteBuffer bytes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long read(ByteBuffer[] buffers, int first, int count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long position() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileChannel position(long offset) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long size() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void force(boolean metaData) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferTo(long offset, long count, WritableByteChannel target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long offset, long count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long offset, long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock lock(long offset, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock tryLock(long offset, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }
}
