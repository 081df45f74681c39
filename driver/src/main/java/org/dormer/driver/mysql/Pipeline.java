package org.dormer.driver.mysql;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.ReplyReader;
import org.dormer.driver.wire.ReplyReader.Completed;
import org.dormer.driver.wire.ReplyReader.Failed;
import org.dormer.driver.wire.ReplyReader.Prepared;
import org.dormer.driver.wire.ReplyReader.Reply;
import org.dormer.rewriter.backend.Request;
import org.jspecify.annotations.Nullable;

/**
 * Requests that go out just before a command, in the same round trip. The server answers each in
 * turn, whatever became of those before it. Their replies are small, and are kept until they are
 * asked for.
 */
public final class Pipeline {
  private static final int COM_QUERY = 3;
  private static final int COM_STMT_PREPARE = 0x16;
  private static final int COM_STMT_CLOSE = 0x19;
  private static final int IN_TRANSACTION = 1;
  private static final int AUTOCOMMIT = 2;

  /** A connection, while no other use is made of it. */
  public interface Link extends ReplyReader.Source {
    /** Adds a command to those that are to be flushed. */
    void enqueue(byte[] command) throws IOException;

    void flush() throws IOException;
  }

  private static final class Entry {
    final Request request;
    final String text;
    @Nullable Reply reply;

    Entry(Request request, String text) {
      this.request = request;
      this.text = text;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private boolean received;
  private boolean rejected;
  private boolean autocommits;

  public void add(Request request, String text) {
    entries.add(new Entry(request, text));
  }

  public boolean isAscii() {
    return entries.stream().allMatch(entry -> isAscii(entry.text));
  }

  public static boolean isAscii(String text) {
    return text.chars().allMatch(character -> character < 0x80);
  }

  /**
   * Writes the requests.
   *
   * @param attributes whether each query must say that it has no attributes
   */
  public void enqueue(Link link, Function<String, byte[]> encoding, boolean attributes)
      throws IOException {
    for (Entry entry : entries) {
      PayloadWriter command = new PayloadWriter();
      if (entry.request instanceof Request.Describe) {
        command.integer(COM_STMT_PREPARE, 1);
      } else {
        command.integer(COM_QUERY, 1).raw(attributes ? new byte[] {0, 1} : new byte[0]);
      }
      link.enqueue(command.raw(encoding.apply(entry.text)).toBytes());
    }
  }

  /**
   * Reads their replies, once the command has been sent too, and closes what they have prepared.
   *
   * @param onStop is run when one was killed or timed out, since the next may wait for the same
   *     lock
   */
  public void receive(Link link, boolean eofDeprecated, Runnable onStop) throws IOException {
    ReplyReader reader = new ReplyReader(link, eofDeprecated);
    for (Entry entry : entries) {
      entry.reply =
          entry.request instanceof Request.Describe ? reader.toPrepare() : reader.toQuery();
      if (entry.reply instanceof Completed done && entry.request instanceof Request.Probe) {
        autocommits = (done.status() & (IN_TRANSACTION | AUTOCOMMIT)) == AUTOCOMMIT;
      } else if (entry.reply instanceof Failed failed
          && !(entry.request instanceof Request.Execute)
          && ServerErrors.isStop(failed.code())) {
        onStop.run();
      }
    }
    for (Entry entry : entries) {
      if (entry.reply instanceof Prepared prepared) {
        link.enqueue(
            new PayloadWriter().integer(COM_STMT_CLOSE, 1).integer(prepared.id(), 4).toBytes());
      }
    }
    link.flush();
    autocommits &= entries.stream().noneMatch(entry -> entry.request instanceof Request.Execute);
    received = true;
  }

  public int size() {
    return entries.size();
  }

  /** Notes that the replies are not in the character set that they were expected in. */
  public void reject() {
    rejected = true;
  }

  boolean isUsable() {
    return received && !rejected;
  }

  boolean isReceived() {
    return received;
  }

  /** Whether the replies have shown that the session has no transaction, and would begin none. */
  boolean autocommits() {
    return autocommits;
  }

  /** The first reply that tells of a kill or a timeout. Those after it may have been cut short. */
  Optional<Failed> stop() {
    return entries.stream()
        .filter(entry -> !(entry.request instanceof Request.Execute))
        .flatMap(entry -> entry.reply instanceof Failed failed ? Stream.of(failed) : Stream.empty())
        .filter(failed -> ServerErrors.isStop(failed.code()))
        .findFirst();
  }

  /** The reply to a request, unless it has been taken. */
  public Optional<Reply> reply(Request request) {
    return entries.stream()
        .filter(entry -> entry.request.equals(request))
        .findFirst()
        .map(entry -> entry.reply);
  }

  /** Removes the reply to a request, if there is one. */
  Optional<Reply> take(Request request) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).request.equals(request)) {
        return Optional.ofNullable(entries.remove(i).reply);
      }
    }
    return Optional.empty();
  }
}
