package org.dormer.rewriter.syntax;

import java.util.Set;
import org.dormer.rewriter.syntax.Command.Explain;
import org.dormer.rewriter.syntax.Command.Verb;
import org.jspecify.annotations.Nullable;

/** Tells what kind of statement a text is, and finds the queries and tables of a write. */
final class CommandParser {
  static final Set<String> EXPLAIN = Grammar.words("EXPLAIN DESCRIBE DESC");
  private static final Set<String> WRITES =
      Grammar.words("INSERT REPLACE UPDATE DELETE CREATE ALTER SET DO CALL MERGE");
  private static final Set<String> STORED = Grammar.words("VIEW TRIGGER PROCEDURE FUNCTION EVENT");
  private static final Set<String> MODIFIERS =
      Grammar.words("LOW_PRIORITY HIGH_PRIORITY DELAYED IGNORE INTO FROM TABLE");
  private static final Set<String> AFTER_TABLES =
      Grammar.words("SET USING WHERE ORDER LIMIT RETURNING");

  private final Cursor cursor;

  CommandParser(Cursor cursor) {
    this.cursor = cursor;
  }

  boolean returnsRows() {
    if (WithClause.startsAt(cursor.tokens(), 0)) {
      while (!cursor.peek().isAny(WRITES)
          && !cursor.at("SELECT")
          && cursor.peek().type() != Token.Type.END) {
        cursor.skip();
      }
    }
    return !cursor.peek().isAny(WRITES)
        && (cursor.peek().isAny(EXPLAIN) || IntoClause.of(cursor.tokens().all()).isEmpty());
  }

  Command command() {
    Explain explain = explain();
    int start = cursor.index();
    WithClause with = cursor.at("WITH") ? WithClause.parse(cursor) : null;
    Command.Body body;
    if (cursor.peek().isAny(WRITES)) {
      body = write(start, with);
    } else if (cursor.peek().isAny(Keywords.QUERY_STARTS) || cursor.at("(") || cursor.at("TABLE")) {
      cursor.moveTo(start);
      Query query = new QueryParser(cursor).query();
      Span whole = cursor.since(start);
      Span none = whole.after(whole);
      body =
          IntoClause.of(whole).isEmpty()
              ? new Command.Read(query)
              : new Command.Write(whole, Verb.ASSIGN, null, none, none, query);
    } else {
      throw cursor.unsupported(
          "window functions or WITH in a statement that starts with " + cursor.here().excerpt());
    }
    if (explain == Explain.ANALYZE && body instanceof Command.Write) {
      throw body.span()
          .error(
              Problem.UNSUPPORTED,
              "EXPLAIN ANALYZE would have to run this write, so nothing was done",
              "Use EXPLAIN alone, or analyze the query within it.");
    }
    boolean terminated = false;
    while (cursor.accept(";")) {
      terminated = true;
    }
    if (cursor.peek().type() != Token.Type.END) {
      throw terminated
          ? cursor.unsupported("several statements at once when one of them holds a window or WITH")
          : cursor.unexpected("the end of the statement");
    }
    return new Command(explain, body);
  }

  private Explain explain() {
    if (!cursor.peek().isAny(EXPLAIN)) {
      return Explain.NOTHING;
    }
    cursor.take();
    Explain explain = cursor.accept("ANALYZE") ? Explain.ANALYZE : Explain.PLAN;
    if (cursor.at("FORMAT", "=", "JSON")) {
      throw cursor.unsupported("this form of EXPLAIN for a window query");
    } else if (cursor.accept("FORMAT", "=")) {
      cursor.name("a format");
    } else if (!cursor.accept("QUERY", "PLAN")) {
      cursor.accept("EXTENDED");
    }
    return explain;
  }

  private Command.Write write(int start, @Nullable WithClause with) {
    Verb verb = verb();
    Span none = cursor.since(cursor.index());
    Span target = verb == Verb.ASSIGN ? none : target();
    Span tables = verb == Verb.UPDATE || verb == Verb.DELETE ? tables(verb) : none;
    Query source = null;
    while (!atEnd()) {
      boolean query =
          cursor.at("SELECT")
              || WithClause.startsAt(cursor.tokens(), cursor.index())
              || atCompoundOfRows();
      boolean nested = cursor.tokens().enclosesQuery(cursor.index()) && !cursor.peek(-1).is("=");
      if (cursor.at("RETURNING")
          || (verb == Verb.UPDATE && cursor.at("FROM") && !cursor.peek(-1).is("DISTINCT"))) {
        throw cursor.unsupported(
            cursor.peek().text() + " in this statement when it holds a window");
      } else if ((verb == Verb.INSERT || verb == Verb.CREATE_TABLE)
          && source == null
          && (query || nested)) {
        source = new QueryParser(cursor).query();
      } else if (verb == Verb.INSERT
          && (cursor.at("VALUES") || cursor.at("VALUE") || cursor.at("SET"))) {
        skipToEnd();
      } else {
        cursor.skip();
      }
    }
    return new Command.Write(cursor.since(start), verb, with, target, tables, source);
  }

  /** Whether VALUES or TABLE starts the first branch of a set operation. */
  private boolean atCompoundOfRows() {
    if (!cursor.at("VALUES") && !cursor.at("TABLE")) {
      return false;
    }
    Cursor ahead = new Cursor(cursor.tokens(), cursor.index());
    new SelectParser(ahead).clause(ahead.peek().text());
    return ahead.peek().isAny(Keywords.SET_OPERATORS);
  }

  private Verb verb() {
    Span keyword = cursor.here();
    switch (cursor.take().text()) {
      case "INSERT", "REPLACE" -> {
        return Verb.INSERT;
      }
      case "UPDATE" -> {
        return Verb.UPDATE;
      }
      case "DELETE" -> {
        return Verb.DELETE;
      }
      case "CREATE", "ALTER" -> {
        while (!atEnd() && !cursor.at("TABLE") && !cursor.peek().isAny(STORED)) {
          cursor.skip();
        }
        if (cursor.peek().isAny(STORED)) {
          throw cursor
              .here()
              .error(
                  Problem.UNSUPPORTED,
                  "This database could not run a "
                      + cursor.peek().text()
                      + " that holds this window function or WITH, so it was not stored",
                  "Send the query itself through Dormer instead.");
        } else if (keyword.first().is("CREATE") && cursor.at("TABLE")) {
          return Verb.CREATE_TABLE;
        }
        throw keyword.error(
            Problem.MISPLACED_WINDOW, "A window function is not allowed in a definition");
      }
      case "CALL", "MERGE" ->
          throw keyword.error(
              Problem.UNSUPPORTED,
              "Dormer does not support window functions or WITH in " + keyword.first().text());
      default -> {
        return Verb.ASSIGN;
      }
    }
  }

  /** Moves to the first table's name, and gives it. */
  private Span target() {
    boolean deletes = cursor.peek(-1).is("DELETE");
    if (cursor.accept("OR")) {
      cursor.take();
    }
    while (cursor.peek().isAny(MODIFIERS) || (deletes && (cursor.at("QUICK") || cursor.at("*")))) {
      cursor.take();
    }
    cursor.accept("IF", "NOT", "EXISTS");
    int start = cursor.index();
    return new Span(cursor.tokens(), start, start + (cursor.peek(1).is(".") ? 3 : 1));
  }

  /** The tables after UPDATE, or after the last of DELETE's FROM and USING. */
  private Span tables(Verb verb) {
    while (verb == Verb.DELETE && !atEnd() && !cursor.peek(-1).is("FROM")) {
      cursor.skip();
    }
    int start = cursor.index();
    boolean joined = false;
    while (!atEnd() && !(cursor.peek().isAny(AFTER_TABLES) && !(joined && cursor.at("USING")))) {
      joined |= cursor.at("JOIN") || cursor.at("STRAIGHT_JOIN");
      cursor.skip();
    }
    return verb == Verb.DELETE && cursor.accept("USING")
        ? tables(Verb.UPDATE)
        : cursor.since(start);
  }

  private void skipToEnd() {
    while (!atEnd() && !cursor.at("RETURNING")) {
      cursor.skip();
    }
  }

  private boolean atEnd() {
    return cursor.at(";") || cursor.peek().type() == Token.Type.END;
  }
}
