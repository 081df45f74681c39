package org.dormer.rewriter.relation;

/** The rows of a WITH query, which all its readers must see alike. */
public final class SharedRows implements Stored, RowSource {
  private final int number;
  private final String name;
  private final RowSource source;

  public SharedRows(int number, String name, RowSource source) {
    this.number = number;
    this.name = name;
    this.source = source;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public RowSource source() {
    return source;
  }

  @Override
  public String toString() {
    return "<" + name + ">";
  }
}
