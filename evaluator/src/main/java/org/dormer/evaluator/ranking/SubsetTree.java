package org.dormer.evaluator.ranking;

import java.util.ArrayList;
import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.spill.Reservation;

/**
 * The aggregate of any subset of a span's rows. A leaf aggregates the members among some
 * consecutive rows, and a change has its leaf and the nodes above computed anew.
 *
 * <p>Accumulators cannot be spilled, so with less memory the leaves are longer: for n rows, √n at
 * the most.
 */
final class SubsetTree<A extends Accumulator<A>> implements RankSet {
  private static final int MIN_LEAF_BITS = 4;

  /** Two accumulators of the larger sort. */
  private static final long BYTES_PER_LEAF = 160;

  private final Span span;
  private final Ranking ranking;
  private final Supplier<A> factory;
  private final Scratch scratch;

  /** Counted from the span's start. */
  private final Bits members;

  /** The root is node 1, and the children of node i are 2i and 2i + 1. */
  private final ArrayList<A> nodes = new ArrayList<>();

  /** If a node is stale, so are all above it. */
  private boolean[] stale = {};

  private int leaves;
  private int leafBits;
  private long reserved;

  SubsetTree(Span span, Ranking ranking, Supplier<A> factory, Scratch scratch) {
    this.span = span;
    this.ranking = ranking;
    this.factory = factory;
    this.scratch = scratch;
    members = new Bits(scratch);
  }

  /** The aggregate of the members, to be read before they change. */
  A total() {
    return node(1);
  }

  @Override
  public void reset() {
    members.reset(span.size());
    chooseLeaves();
    nodes.subList(Math.min(nodes.size(), 2 * leaves), nodes.size()).clear();
    nodes.trimToSize();
    nodes.forEach(Accumulator::clear);
    while (nodes.size() < 2 * leaves) {
      nodes.add(factory.get());
    }
    stale = new boolean[2 * leaves];
  }

  @Override
  public void add(long rank) {
    members.add(touch(rank));
  }

  @Override
  public void remove(long rank) {
    members.remove(touch(rank));
  }

  private void chooseLeaves() {
    Reservation memory = scratch.objectMemory();
    memory.shrink(reserved);
    reserved = 0;
    int sizeBits = Long.SIZE - Long.numberOfLeadingZeros(span.size());
    for (leafBits = MIN_LEAF_BITS; ; leafBits++) {
      long count = (span.size() >> leafBits) + 1;
      leaves = (int) count;
      if (2 * leafBits >= sizeBits) {
        return;
      }
      if (count < Integer.MAX_VALUE / 4 && memory.tryGrow(count * BYTES_PER_LEAF)) {
        reserved = count * BYTES_PER_LEAF;
        return;
      }
    }
  }

  /** Marks what depends on a rank as stale, and returns the place of its row in the span. */
  private long touch(long rank) {
    long offset = ranking.row(rank) - span.start();
    for (int node = leaves + (int) (offset >> leafBits); node > 0 && !stale[node]; node /= 2) {
      stale[node] = true;
    }
    return offset;
  }

  private A node(int index) {
    A node = nodes.get(index);
    if (stale[index]) {
      stale[index] = false;
      if (index < leaves) {
        node.combine(node(2 * index), node(2 * index + 1));
      } else {
        addMembers(node, (long) (index - leaves) << leafBits);
      }
    }
    return node;
  }

  private void addMembers(A leaf, long first) {
    leaf.clear();
    long start = span.start();
    long end = first + (1L << leafBits);
    for (long offset = members.ceiling(first);
        offset != Bits.NONE && offset < end;
        offset = members.ceiling(offset + 1)) {
      scratch.step();
      leaf.add(start + offset, start + offset + 1);
    }
  }
}
