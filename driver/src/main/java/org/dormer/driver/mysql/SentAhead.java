package org.dormer.driver.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.driver.mysql.MySqlChannel.Command;
import org.dormer.driver.mysql.MySqlChannel.Result;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ReplyReader.Completed;
import org.dormer.driver.wire.ReplyReader.Failed;
import org.dormer.driver.wire.ReplyReader.Prepared;
import org.dormer.driver.wire.ReplyReader.Reply;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** The requests that have gone out before they were called for, with their replies. */
final class SentAhead {
  /** More might fill the socket's buffers, while the server waits to be rid of its replies. */
  private static final int MAX_CHARACTERS = 16 << 10;

  /** Each description stays prepared until all have been answered. */
  private static final int MAX_REQUESTS = 64;

  private final MySqlChannel channel;
  private Pipeline pipeline = new Pipeline();

  /** The last request goes as an ordinary command, so its rows are streamed. */
  private @Nullable Last last;

  private record Last(
      Request request, Command command, @Nullable Result result, @Nullable SQLException failure) {}

  SentAhead(MySqlChannel channel) {
    this.channel = channel;
  }

  /** Sends those of the requests that can share a round trip. */
  void send(List<Request> requests) throws SQLException {
    discard();
    if (requests.size() < 2) {
      return;
    }
    List<Request> chosen = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    int characters = 0;
    boolean whole = true;
    for (Request request : requests) {
      Optional<String> text = asText(request);
      // A describe or a probe that is left out would come between a later read and its rows.
      if (text.isPresent()
          && characters + text.get().length() <= MAX_CHARACTERS
          && chosen.size() < MAX_REQUESTS
          && (whole || isQuestion(request))) {
        chosen.add(request);
        texts.add(text.get());
        characters += text.get().length();
      } else if (isQuestion(request)) {
        whole = false;
      } else {
        break;
      }
    }
    int count = chosen.size() - 1;
    while (count > 0 && chosen.get(count) instanceof Request.Describe) {
      count--;
    }
    if (count > 0) {
      Pipeline ahead = new Pipeline();
      IntStream.range(0, count).forEach(i -> ahead.add(chosen.get(i), texts.get(i)));
      send(ahead, chosen.get(count));
    }
  }

  private static boolean isQuestion(Request request) {
    return request instanceof Request.Describe || request instanceof Request.Probe;
  }

  /** Empty for a request that has to be prepared before it is executed. */
  private Optional<String> asText(Request request) throws SQLException {
    Sql sql = request.sql();
    if (request instanceof Request.Read read
        && RowDecoder.prefersBinary(read.types(), read.likelyRows())) {
      return Optional.empty();
    } else if (sql.arguments().isEmpty()) {
      return Optional.of(sql.text());
    }
    return channel.bindsOnServer() ? Optional.empty() : channel.inline(sql);
  }

  private void send(Pipeline ahead, Request request) throws SQLException {
    boolean query = !(request instanceof Request.Execute);
    Command command = channel.textAfter(ahead, request.sql(), query).orElse(null);
    if (command == null) {
      return;
    }
    pipeline = ahead;
    last = new Last(request, command, null, null);
    try {
      if (query) {
        last = new Last(request, command, command.query(), null);
      } else {
        command.execute();
      }
    } catch (SQLException e) {
      last = new Last(request, command, null, e);
      if (!ahead.isReceived()
          || e.getErrorCode() <= 0
          || String.valueOf(e.getSQLState()).startsWith("08")) {
        throw e;
      }
    }
    Optional<Failed> stop = ahead.stop();
    if (stop.isPresent()) {
      throw channel.error(stop.get());
    } else if (!ahead.isUsable()) {
      discard();
    }
  }

  /** Whether the session is known to have no transaction, and to begin none. */
  boolean autocommits() {
    return pipeline.autocommits();
  }

  /** Empty for a query that has not been described. The connection is then free for that. */
  Optional<List<ColumnDefinition>> columns(Sql query) throws SQLException {
    Reply reply = pipeline.take(new Request.Describe(query)).orElse(null);
    if (reply instanceof Prepared prepared) {
      return Optional.of(prepared.columns());
    } else if (reply instanceof Failed failed && !ServerErrors.declinesToPrepare(failed.code())) {
      throw channel.error(failed);
    }
    closeLast();
    return Optional.empty();
  }

  /** Empty for a query that has not been sent. The connection is then free for it. */
  Optional<OpenQuery> query(Request request) throws SQLException {
    Reply reply = pipeline.take(request).orElse(null);
    if (reply instanceof Failed failed) {
      throw channel.error(failed);
    } else if (reply instanceof Completed done) {
      Iterator<byte[]> rows = done.rows().iterator();
      Result result = new Result(done.columns(), false, () -> rows.hasNext() ? rows.next() : null);
      return Optional.of(new OpenQuery(result, null));
    }
    Optional<Last> sent = takeLast(request);
    if (!isQuestion(request)) {
      discard();
    }
    return sent.map(open -> new OpenQuery(requireNonNull(open.result()), open.command()));
  }

  /** False for a statement that has not been sent. The connection is then free for it. */
  boolean executed(Sql statement) throws SQLException {
    Request request = new Request.Execute(statement);
    Reply reply = pipeline.take(request).orElse(null);
    if (reply instanceof Failed failed) {
      throw channel.error(failed);
    } else if (reply != null) {
      return true;
    }
    Last sent = takeLast(request).orElse(null);
    discard();
    if (sent != null) {
      sent.command().close();
    }
    return sent != null;
  }

  /** Whether a statement has been sent, and another after it. */
  boolean isFollowed(Sql statement) {
    return pipeline.reply(new Request.Execute(statement)).isPresent();
  }

  private Optional<Last> takeLast(Request request) throws SQLException {
    Last sent = last;
    if (sent == null || !sent.request().equals(request)) {
      closeLast();
      return Optional.empty();
    }
    last = null;
    SQLException failure = sent.failure();
    if (failure != null) {
      try (Command failed = sent.command()) {
        throw failure;
      }
    }
    return Optional.of(sent);
  }

  /** Drops all replies that have not been taken. */
  void discard() throws SQLException {
    pipeline = new Pipeline();
    closeLast();
  }

  private void closeLast() throws SQLException {
    Last unused = last;
    last = null;
    if (unused == null) {
      return;
    }
    try (Command command = unused.command()) {
      if (unused.failure() != null) {
        throw unused.failure();
      }
    } catch (SQLException e) {
      // No one has asked for this reply. But a deadlock, for one, has ended the transaction too.
      if (new BackendException(e).isTransient() || ServerErrors.isTimeout(e)) {
        throw e;
      }
    }
  }
}
