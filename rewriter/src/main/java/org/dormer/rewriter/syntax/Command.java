package org.dormer.rewriter.syntax;

import org.jspecify.annotations.Nullable;

/** A whole statement that Dormer can run, perhaps under EXPLAIN. */
public record Command(Explain explain, Body body) {
  /** What is asked for in place of the statement's own outcome. */
  public enum Explain {
    NOTHING,
    /** The steps. */
    PLAN,
    /** The steps, with what each has cost in a run. */
    ANALYZE
  }

  /** What the statement does. */
  public sealed interface Body {
    Span span();
  }

  /** It returns the rows of a query. */
  public record Read(Query query) implements Body {
    @Override
    public Span span() {
      return query.span();
    }
  }

  /** The statements that return no rows. */
  public enum Verb {
    INSERT,
    UPDATE,
    DELETE,
    CREATE_TABLE,
    /** SET, DO or SELECT … INTO. */
    ASSIGN
  }

  /**
   * It changes something.
   *
   * @param target the name of the first table, or an empty span
   * @param tables what an UPDATE or DELETE reads, or an empty span
   * @param source the query whose rows are inserted or assigned
   */
  public record Write(
      Span span,
      Verb verb,
      @Nullable WithClause with,
      Span target,
      Span tables,
      @Nullable Query source)
      implements Body {
    /** Whether a modifier, such as IGNORE or TEMPORARY, applies to the statement. */
    public boolean says(String keyword) {
      Span before = (with == null ? span : span.after(with.span())).before(target);
      if (before.stream().anyMatch(token -> token.is(keyword))) {
        return true;
      }
      // CREATE TABLE has one more just before its query.
      Span head = source == null ? before : span.before(source.span());
      return verb == Verb.CREATE_TABLE
          && head.tokens().get(head.to() - (head.last().is("AS") ? 2 : 1)).is(keyword);
    }
  }

  public static Command parse(Tokens tokens) {
    tokens.checkWellFormed();
    return new CommandParser(new Cursor(tokens, 0)).command();
  }

  /** Whether a statement, if Dormer can run it at all, returns rows. */
  public static boolean returnsRows(Tokens tokens) {
    return new CommandParser(new Cursor(tokens, 0)).returnsRows();
  }
}
