package org.dormer.rewriter.syntax;

import java.util.function.IntUnaryOperator;

/** A statement is invalid, or Dormer cannot answer it exactly. */
public class StatementException extends RuntimeException {
  private static final long serialVersionUID = 2;
  private static final int NO_POSITION = -1;

  private final Problem problem;
  private final String reason;
  private final String text;
  private final int offset;
  private final String advice;

  public StatementException(Problem problem, String message) {
    this(problem, message, "", NO_POSITION, "");
  }

  /** An error at an offset of a text. */
  StatementException(Problem problem, String reason, String text, int offset, String advice) {
    super(offset == NO_POSITION ? reason : (reason + position(text, offset) + advice).strip());
    this.problem = problem;
    this.reason = reason;
    this.text = text;
    this.offset = offset;
    this.advice = advice;
  }

  private static String position(String text, int offset) {
    String before = text.substring(0, offset);
    long line = 1 + before.chars().filter(character -> character == '\n').count();
    int column = 1 + before.codePointCount(before.lastIndexOf('\n') + 1, before.length());
    return " (line " + line + ", column " + column + "). ";
  }

  public Problem problem() {
    return problem;
  }

  /** If this error is in the text {@code from}, the same one in the text {@code to}. */
  StatementException relocate(String from, String to, IntUnaryOperator offsets) {
    return offset != NO_POSITION && text.equals(from) && !from.equals(to)
        ? new StatementException(problem, reason, to, offsets.applyAsInt(offset), advice)
        : this;
  }
}
