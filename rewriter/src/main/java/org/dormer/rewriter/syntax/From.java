package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.stream.Stream;

/** A table, or tables joined. */
public sealed interface From {
  Span span();

  /** Reads a list of tables, as after FROM or UPDATE. */
  static From parse(Span span) {
    return new FromParser(new Cursor(span.tokens(), span.from())).tables(span.to());
  }

  /** The tables, from left to right. */
  default Stream<Leaf> leaves() {
    return this instanceof Join join
        ? Stream.concat(join.left.leaves(), join.right.leaves())
        : Stream.of((Leaf) this);
  }

  /** Whether an outer join may fill the columns of one of these tables with NULL. */
  default boolean isNullExtended(Leaf leaf) {
    return joins()
        .anyMatch(
            join ->
                (join.kind != Kind.INNER
                        && join.kind != Kind.RIGHT
                        && join.right.span().contains(leaf.span))
                    || (join.kind != Kind.INNER
                        && join.kind != Kind.LEFT
                        && join.left.span().contains(leaf.span)));
  }

  /** Every join, from the innermost out. */
  default Stream<Join> joins() {
    return this instanceof Join join
        ? Stream.of(join.left.joins(), join.right.joins(), Stream.of(join)).flatMap(joins -> joins)
        : Stream.empty();
  }

  /**
   * One table.
   *
   * @param source its name, with any arguments, or its query without the parentheses
   * @param name what qualifies its columns, as written; empty for a subquery without an alias
   * @param columns the names that follow its alias
   */
  record Leaf(Span span, Span source, boolean derived, Span name, List<String> columns)
      implements From {
    /** The name as text. A subquery that has none gets one that is made up. */
    public String alias() {
      return name.isEmpty() ? "dormer_table_" + span.from() : name.text();
    }

    /** The same without a schema, so that it can name a subquery. */
    public String simpleAlias() {
      return name.isEmpty() ? alias() : name.last().text();
    }

    /** Whether a folded qualifier means this table. */
    public boolean isCalled(String qualifier) {
      return qualifier.equals(name.isEmpty() ? Token.fold(alias()) : name.last().folded());
    }

    /** Whether this could be the name of a WITH query. */
    public boolean isSimpleName() {
      return !derived && source.to() - source.from() == 1;
    }
  }

  /** The kinds of join. OTHER is one whose meaning Dormer leaves to the backend. */
  enum Kind {
    INNER,
    LEFT,
    RIGHT,
    OTHER
  }

  /**
   * Two sides joined.
   *
   * @param on the ON clause with its keyword, or an empty span
   */
  record Join(
      Span span, Kind kind, From left, From right, Span on, List<String> using, boolean natural)
      implements From {
    /** Whether a column of this folded name, if both sides have one, counts as one column. */
    public boolean merges(String column) {
      return natural || using.stream().map(span.tokens().grammar()::fold).anyMatch(column::equals);
    }
  }
}
