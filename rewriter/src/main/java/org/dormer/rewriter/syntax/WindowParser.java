package org.dormer.rewriter.syntax;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.syntax.FrameSpec.Edge;
import org.dormer.rewriter.syntax.FrameSpec.Place;

/** Reads what follows OVER and WINDOW. */
final class WindowParser {
  private final Cursor cursor;
  private final ExpressionParser expressions;

  WindowParser(Cursor cursor, ExpressionParser expressions) {
    this.cursor = cursor;
    this.expressions = expressions;
  }

  /** The windows of a WINDOW clause, by their folded names. */
  Map<String, WindowSpec> definitions() {
    Map<String, WindowSpec> windows = new LinkedHashMap<>();
    do {
      Span name = name();
      cursor.expect("AS");
      if (windows.put(name.first().folded(), specification()) != null) {
        throw name.error(
            Problem.DUPLICATE_WINDOW, "The window `" + name.text() + "` is defined twice");
      }
    } while (cursor.accept(","));
    return windows;
  }

  /** What follows OVER. */
  WindowSpec reference() {
    if (cursor.at("(")) {
      return specification();
    }
    Span name = name();
    return new WindowSpec(name, name, List.of(), List.of(), null);
  }

  private Span name() {
    Span name = cursor.here();
    cursor.name("the name of a window");
    return name;
  }

  private WindowSpec specification() {
    int start = cursor.index();
    cursor.expect("(");
    boolean named =
        cursor.peek().isName()
            && !cursor.at("PARTITION")
            && !cursor.at("ORDER")
            && !cursor.peek().isAny(Keywords.FRAME_UNITS);
    Span base = named ? name() : null;
    List<Expr> partitionBy = by("PARTITION", expressions::expression);
    List<Ordering> orderBy = by("ORDER", () -> Ordering.parse(cursor, expressions));
    FrameSpec frame = cursor.peek().isAny(Keywords.FRAME_UNITS) ? frame() : null;
    cursor.expect(")");
    return new WindowSpec(cursor.since(start), base, partitionBy, orderBy, frame);
  }

  private <T> List<T> by(String keyword, Supplier<T> element) {
    if (!cursor.accept(keyword)) {
      return List.of();
    }
    cursor.expect("BY");
    return cursor.list(element);
  }

  private FrameSpec frame() {
    Span where = cursor.here();
    Frame.Unit unit = Frame.Unit.valueOf(cursor.take().text());
    boolean between = cursor.accept("BETWEEN");
    Edge start = edge();
    Edge end = new Edge(Place.CURRENT_ROW, null);
    if (between) {
      cursor.expect("AND");
      end = edge();
    }
    if (start.place() == Place.UNBOUNDED_FOLLOWING) {
      throw where.error(Problem.FRAME_START, "A frame cannot start at UNBOUNDED FOLLOWING");
    } else if (end.place() == Place.UNBOUNDED_PRECEDING) {
      throw where.error(Problem.FRAME_END, "A frame cannot end at UNBOUNDED PRECEDING");
    } else if (start.place().compareTo(end.place()) > 0) {
      throw where.error(Problem.FRAME, "This frame starts after its end", "Swap its two bounds.");
    }
    boolean excludes = cursor.accept("EXCLUDE");
    return new FrameSpec(
        unit, start, end, excludes ? exclusion() : Frame.Exclusion.NO_OTHERS, excludes);
  }

  private Edge edge() {
    if (cursor.accept("CURRENT", "ROW")) {
      return new Edge(Place.CURRENT_ROW, null);
    } else if (cursor.accept("UNBOUNDED")) {
      return new Edge(preceding() ? Place.UNBOUNDED_PRECEDING : Place.UNBOUNDED_FOLLOWING, null);
    }
    Expr offset = cursor.at("INTERVAL") ? expressions.interval() : expressions.tighterThan("AND");
    return new Edge(preceding() ? Place.PRECEDING : Place.FOLLOWING, offset);
  }

  private boolean preceding() {
    if (!cursor.at("PRECEDING") && !cursor.at("FOLLOWING")) {
      throw cursor.unexpected("PRECEDING or FOLLOWING");
    }
    return cursor.take().is("PRECEDING");
  }

  private Frame.Exclusion exclusion() {

    for (Frame.Exclusion exclusion : Frame.Exclusion.values()) {
      if (cursor.accept(exclusion.name().split("_", -1))) {
        return exclusion;
      }
    }
    throw cursor.unexpected("CURRENT ROW, GROUP, TIES or NO OTHERS");
  }
}
