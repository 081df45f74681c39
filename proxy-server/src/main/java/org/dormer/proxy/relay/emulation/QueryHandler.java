package org.dormer.proxy.relay.emulation;

import static java.util.stream.Collectors.joining;

import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.proxy.server.Client;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** Answers COM_QUERY. */
record QueryHandler(
    Client client,
    Upstream upstream,
    Router router,
    RelayExecutor executor,
    RunningCommands running) {
  /** No longer statement is searched for KILL, SHOW WARNINGS or ROW_COUNT(). */
  private static final int LONGEST_INSPECTED = 16 << 10;

  /** KILL CONNECTION needs no help: the backend closes the connection. */
  private static final Pattern KILL_QUERY =
      Pattern.compile("KILL (?:HARD |SOFT )?QUERY (\\d{1,18})");

  /**
   * Runs the text of one command. It is split only if some of it needs Dormer, and never for a
   * client that has not enabled multiple statements, for which that would be an injection hole.
   */
  void run(byte[] text, boolean multiple) throws IOException, SQLException {
    if (!multiple || !contains(text, ';') || passes(text)) {
      statement(text, 0, true);
      return;
    }
    for (int done = 0; done < text.length; ) {
      byte[] rest = Arrays.copyOfRange(text, done, text.length);
      List<Integer> ends;
      try (RelayChannel channel = executor.channel(List.of())) {
        ends = router.statementEnds(rest, channel);
      }
      int start = 0;
      for (int end : ends) {
        if (!statement(
            Arrays.copyOfRange(rest, start, end),
            end < rest.length ? Status.MORE_RESULTS : 0,
            false)) {
          return;
        }
        start = end;
      }
      done += start;
    }
  }

  private boolean passes(byte[] text) throws SQLException {
    try (RelayChannel channel = executor.channel(List.of())) {
      return router.passesWhole(text, channel);
    }
  }

  /**
   * Runs one statement, and says whether the next may follow.
   *
   * @param whole whether it is all of the command, so that the backend's packets are numbered right
   */
  private boolean statement(byte[] written, int flags, boolean whole)
      throws IOException, SQLException {
    Optional<Tokens> tokens =
        written.length > LONGEST_INSPECTED ? Optional.empty() : router.certainTokens(written);
    String words = tokens.map(QueryHandler::words).orElse("");
    byte[] sql = written;
    Diagnostics last = executor.diagnostics;
    if (last != null && tokens.isPresent()) {
      Optional<ResultSetReply> shown = last.show(words, upstream.status() | flags);
      if (shown.isPresent()) {
        executor.diagnostics = last.shown();
        client.replies().send(shown.get());
        return true;
      }
      sql = last.substitute(written, tokens.get());
    }
    executor.diagnostics = null;
    try (RelayChannel channel = executor.channel(List.of())) {
      sql = router.translate(sql, Timing.NOW, channel);
      Route route = router.route(sql, channel);
      if (!(route instanceof Route.PassThrough pass)) {
        refuseParameters(route);
        client.replies().send(executor.run(route, channel, flags));
        return true;
      }
      router.beforePassThrough(pass, channel);
    }
    client.events().passedThrough();
    byte[] command = CommandCode.QUERY.begin().raw(sql).toBytes();
    Matcher kill = KILL_QUERY.matcher(words);
    if (whole && !kill.matches()) {
      upstream.forward(command);
      return true;
    }
    // Once the backend has answered, the victim may be on its next statement already.
    Optional<RunningCommand> victim =
        kill.matches() ? running.find(Long.parseLong(kill.group(1))) : Optional.empty();
    boolean succeeded = !ErrPacket.is(upstream.exchange(command, flags));
    if (succeeded) {
      victim.ifPresent(target -> target.kill(upstream));
    }
    return succeeded;
  }

  private static void refuseParameters(Route route) throws SQLException {
    if (WindowStatement.parameterCount(route) > 0) {
      throw new SQLException(
          "You have an error in your SQL syntax: only a prepared statement may hold a ?",
          "42000",
          1064);
    }
  }

  /** The tokens without comments and final semicolons, and with a space between each two. */
  private static String words(Tokens tokens) {
    int end = tokens.all().to();
    while (tokens.get(end - 1).is(";")) {
      end--;
    }
    return tokens.all().stream().limit(end).map(Token::text).collect(joining(" "));
  }

  private static boolean contains(byte[] text, char character) {
    return Unpooled.wrappedBuffer(text).bytesBefore((byte) character) >= 0;
  }
}
