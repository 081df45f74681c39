package org.dormer.compat.load;

/**
 * What the proxy's process holds at one moment.
 *
 * @param heap the bytes that a full collection leaves
 * @param direct the bytes of buffers outside the heap, Netty's and the JDK's
 * @param workers the threads that come with the work and go after a minute without any
 * @param threads all others
 */
record Usage(long heap, long direct, long descriptors, long workers, long threads) {
  @Override
  public String toString() {
    return "heap %.1f MB, direct %.1f MB, %d descriptors, %d workers, %d other threads"
        .formatted(heap / 1048576.0, direct / 1048576.0, descriptors, workers, threads);
  }
}
