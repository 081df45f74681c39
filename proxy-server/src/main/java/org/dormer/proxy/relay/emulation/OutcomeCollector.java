package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.proxy.protocol.OkPacket;

/**
 * Merges the warnings, insert id and session state changes of a statement's backend queries into
 * one OK packet.
 */
final class OutcomeCollector {
  /** MySQL 8's default for max_error_count. */
  private static final int MOST_LISTED = 1024;

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final List<Condition> conditions = new ArrayList<>();
  private final PayloadWriter stateChanges = new PayloadWriter();
  private int warnings;
  private long firstKey;
  private String info = "";

  /** A row of SHOW WARNINGS. */
  record Condition(String level, long code, String message) {}

  void addStateChanges(OkPacket step) {
    stateChanges.raw(step.stateChanges());
  }

  void addWarnings(int count, List<Condition> listed) {
    warnings += count;
    listed.stream().limit(MOST_LISTED - conditions.size()).forEach(conditions::add);
  }

  /** Takes the key, and the counts in a message such as "Records: 3 Duplicates: 0". */
  void addWrite(OkPacket step) {
    firstKey = firstKey == 0 ? step.lastInsertId() : firstKey;
    String latest = new String(step.info(), ISO_8859_1);
    Iterator<MatchResult> earlier = NUMBER.matcher(info).results().iterator();
    info =
        NUMBER
            .matcher(latest)
            .replaceAll(
                number ->
                    Long.toString(
                        Long.parseLong(number.group())
                            + (earlier.hasNext() ? Long.parseLong(earlier.next().group()) : 0)));
  }

  List<Condition> conditions() {
    return conditions;
  }

  OkPacket toOk(long affectedRows, int status) {
    return new OkPacket(
        affectedRows,
        firstKey,
        status,
        warnings,
        info.getBytes(ISO_8859_1),
        stateChanges.toBytes());
  }
}
