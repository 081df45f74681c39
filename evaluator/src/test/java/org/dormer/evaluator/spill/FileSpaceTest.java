package org.dormer.evaluator.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FileSpaceTest {
  @Property(tries = 50, seed = "12")
  void placesNeverOverlapAndAreAllReusedOnceFreed(@ForAll long seed) {
    Random random = new Random(seed);
    FileSpace space = new FileSpace();
    BitSet used = new BitSet();
    List<int[]> places = new ArrayList<>();
    for (int step = 0; step < 300 || !places.isEmpty(); step++) {
      if (places.isEmpty() || (step < 300 && random.nextInt(5) < 3)) {
        int length = random.nextInt(1, 50);
        int offset = (int) space.allocate(length);
        assertThat(used.get(offset, offset + length).isEmpty()).isTrue();
        used.set(offset, offset + length);
        places.add(new int[] {offset, length});
      } else {
        int[] place = places.remove(random.nextInt(places.size()));
        space.free(place[0], place[1]);
        used.clear(place[0], place[0] + place[1]);
      }
    }
    assertThat(space.allocate(1_000_000)).isZero();
  }
}
