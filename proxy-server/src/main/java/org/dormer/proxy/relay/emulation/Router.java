package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.Unpooled;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/** Decides where the bytes of a statement go, and asks the backend only if it has to. */
final class Router {
  private static final Route PASS = new Route.PassThrough(false);

  private final Session session;

  Router(Session session) {
    this.session = session;
  }

  Router renewed() {
    return new Router(session.renewed());
  }

  /** The ways in which a session of this server may read a statement. */
  private List<Grammar> grammars() {
    return session.possibleGrammars();
  }

  boolean mayEmulateMySql8() {
    return session.mayEmulateMySql8();
  }

  /** Translates a client's statement for the backend's real version. */
  byte[] translate(byte[] sql, Timing timing, RelayChannel channel) throws SQLException {
    if (!mayNeedTranslation(sql)) {
      return sql;
    }
    // Any set gives the bytes back. Only the true one finds the ends of all strings, and spells the
    // names that an ALTER has to look up; but asking for it resets FOUND_ROWS() and the warnings.
    boolean matters =
        LexerMode.characterSets(sql).size() > 1
            || WindowSites.mentions(new String(sql, ISO_8859_1), "ALTER");
    CharacterSet set = matters ? channel.sessionSettings().statements() : CharacterSet.UTF8MB4;
    return set.encode(session.translate(set.decode(sql), timing, channel.backend()));
  }

  private boolean mayNeedTranslation(byte[] sql) {
    return (session.mayEmulateMySql8() || KeywordPrefilter.occurIn(Unpooled.wrappedBuffer(sql), 0))
        && LexerMode.characterSets(sql).stream()
            .anyMatch(possible -> session.mayTranslate(possible.maskMultibyte(sql)));
  }

  Route route(byte[] sql, RelayChannel channel) throws SQLException {
    Optional<Route> certain = passThroughRoute(sql, channel);
    if (certain.isPresent()) {
      return certain.get();
    }
    String text = channel.decode(sql);
    Route route = session.route(text, channel.backend());
    if (!(route instanceof Route.PassThrough) && SessionSettings.mayAffect(text)) {
      channel.sessionSettings().checkUnaffected(text);
    }
    return route;
  }

  /** Whether a script can go to the backend whole. */
  boolean passesWhole(byte[] script, RelayChannel channel) throws SQLException {
    if (mayNeedTranslation(script)) {
      return false;
    }
    String text = new String(script, ISO_8859_1);
    boolean changesItsOwnReading =
        text.indexOf('\\') >= 0
            && (WindowSites.mentions(text, "SQL_MODE") || WindowSites.mentions(text, "SET NAMES"));
    return changesItsOwnReading
        ? !KeywordPrefilter.occurIn(Unpooled.wrappedBuffer(script), 0)
        : passThroughRoute(script, channel).isPresent();
  }

  /** The route to the backend, if the text takes it in every character set. */
  private Optional<Route> passThroughRoute(byte[] sql, RelayChannel channel) throws SQLException {
    Route route = PASS;
    if (KeywordPrefilter.occurIn(Unpooled.wrappedBuffer(sql), 0)) {
      for (CharacterSet possible : LexerMode.characterSets(sql)) {
        try {
          route = session.route(possible.maskMultibyte(sql), channel.backend());
        } catch (SQLSyntaxErrorException tooLarge) {
          // It may yet pass in the session's own character set, or statement by statement.
          return Optional.empty();
        }
        if (!(route instanceof Route.PassThrough)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(route);
  }

  void beforePassThrough(Route.PassThrough route, RelayChannel channel) throws SQLException {
    session.beforePassThrough(route, channel.backend());
  }

  /** The tokens of a statement, if every session would find the same. */
  Optional<Tokens> certainTokens(byte[] sql) {
    List<LexerMode> modes = LexerMode.possible(sql, grammars());
    return modes.size() == 1 ? Optional.of(modes.get(0).tokens(sql)) : Optional.empty();
  }

  /**
   * Where the first statements of a script end: at least one, and no more than are certain whatever
   * settings they change.
   */
  List<Integer> statementEnds(byte[] script, RelayChannel channel) throws SQLException {
    List<List<Integer>> modes =
        LexerMode.possible(script, grammars()).stream()
            .map(mode -> mode.statementEnds(script))
            .toList();
    List<Integer> first = modes.get(0);
    int agreed = first.size();
    for (List<Integer> other : modes) {
      int same = 0;
      while (same < agreed && first.get(same).equals(other.get(same))) {
        same++;
      }
      agreed = same;
    }
    if (agreed > 0) {
      return first.subList(0, agreed);
    }
    Grammar grammar = session.currentGrammar(channel.backend());
    return new LexerMode(channel.sessionSettings().statements(), grammar)
        .statementEnds(script)
        .subList(0, 1);
  }
}
