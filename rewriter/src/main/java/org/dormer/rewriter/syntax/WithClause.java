package org.dormer.rewriter.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The named queries before a statement or a query. */
public record WithClause(Span span, boolean recursive, List<Definition> definitions) {
  /**
   * One named query.
   *
   * @param head its name, and its columns if they are listed
   * @param body the query, without its parentheses
   */
  public record Definition(Span head, List<String> columns, Span body) {
    public String name() {
      return head.first().folded();
    }
  }

  /** Whether a WITH clause starts here. WITH has other meanings, as in WITH ROLLUP. */
  public static boolean startsAt(Tokens tokens, int index) {
    if (!tokens.get(index).is("WITH")) {
      return false;
    }
    int name = index + (tokens.get(index + 1).is("RECURSIVE") ? 2 : 1);
    int as = tokens.get(name + 1).is("(") ? tokens.after(name + 1) : name + 1;
    return tokens.get(name).isName()
        && tokens.get(as).is("AS")
        && (tokens.get(as + 1).is("(")
            || tokens.get(as + 1).is("NOT")
            || tokens.get(as + 1).is("MATERIALIZED"));
  }

  /** Whether the first few tokens from a WITH on, which may end among its columns, can be one. */
  static boolean mayStart(Tokens head) {
    int name = head.get(1).is("RECURSIVE") ? 2 : 1;
    return startsAt(head, 0) || (head.get(name).isName() && head.get(name + 1).is("("));
  }

  static WithClause parse(Cursor cursor) {
    int start = cursor.index();
    cursor.expect("WITH");
    boolean recursive = cursor.accept("RECURSIVE");
    Set<String> names = new HashSet<>();
    List<Definition> definitions = cursor.list(() -> definition(cursor, names));
    return new WithClause(cursor.since(start), recursive, definitions);
  }

  private static Definition definition(Cursor cursor, Set<String> names) {
    int start = cursor.index();
    String name = cursor.name("the name of a query");
    List<String> columns = cursor.names();
    Span head = cursor.since(start);
    if (!names.add(cursor.grammar().fold(name))) {
      throw head.error(Problem.DUPLICATE_TABLE, "WITH defines `" + name + "` twice");
    }
    cursor.expect("AS");
    cursor.accept("NOT");
    cursor.accept("MATERIALIZED");
    return new Definition(head, columns, cursor.parenthesized());
  }
}
