package org.dormer.evaluator.window;

import static org.dormer.evaluator.window.Subject.SECOND;
import static org.dormer.evaluator.window.Subject.VALUE;
import static org.dormer.evaluator.window.Subject.X;

import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.function.Regression;
import org.dormer.evaluator.scalar.Scalar;

/** The statistics of pairs by the standard's formulas, whose sums are exact for quarters. */
final class RegressionSubjects {
  private RegressionSubjects() {}

  static List<Subject> all() {
    return Stream.of(Regression.Statistic.values())
        .map(
            statistic ->
                new Subject(
                    new Regression(X, Scalar.column(SECOND), statistic),
                    Domain.FEW_REALS,
                    row -> define(statistic, row)))
        .toList();
  }

  private static Object define(Regression.Statistic statistic, NaiveWindow.Row row) {
    double n = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumYy = 0;
    double sumXy = 0;
    for (List<Object> member : row.members(VALUE, List.of())) {
      if (member.get(SECOND) instanceof Double x) {
        double y = (Double) member.get(VALUE);
        n++;
        sumX += x;
        sumY += y;
        sumXx += x * x;
        sumYy += y * y;
        sumXy += x * y;
      }
    }
    double xx = n * sumXx - sumX * sumX;
    double yy = n * sumYy - sumY * sumY;
    double xy = n * sumXy - sumX * sumY;
    return switch (statistic) {
      case CORR -> quotient(xy, Math.sqrt(xx * yy));
      case COVAR_POP -> quotient(xy, n * n);
      case COVAR_SAMP -> quotient(xy, n * (n - 1));
      case REGR_SLOPE -> quotient(xy, xx);
      case REGR_INTERCEPT -> quotient(sumY * sumXx - sumX * sumXy, xx);
      case REGR_COUNT -> (long) n;
      case REGR_R2 -> yy == 0 ? quotient(xx, xx) : quotient(xy * xy, xx * yy);
      case REGR_AVGX -> quotient(sumX, n);
      case REGR_AVGY -> quotient(sumY, n);
      case REGR_SXX -> quotient(xx, n);
      case REGR_SYY -> quotient(yy, n);
      case REGR_SXY -> quotient(xy, n);
    };
  }

  private static Object quotient(double dividend, double divisor) {
    return divisor == 0 ? null : new Subject.Approximately(dividend / divisor);
  }
}
