package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * CORR, the covariances and the REGR functions, over the rows in which both REAL values are there.
 * The count is an INTEGER. Every other result is a REAL, or NULL where it is not defined.
 *
 * @param y the dependent value, which SQL names first
 */
public record Regression(Scalar y, Scalar x, Statistic statistic) implements WindowFunction {
  /** Named as in SQL. */
  public enum Statistic {
    CORR,
    COVAR_POP,
    COVAR_SAMP,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_COUNT,
    REGR_R2,
    REGR_AVGX,
    REGR_AVGY,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY
  }

  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<CoMoments> aggregate =
        context.aggregate(List.of(y, x), readers -> new CoMoments(readers.get(0), readers.get(1)));
    return results -> {
      CoMoments moments = aggregate.follow();
      if (statistic == Statistic.REGR_COUNT) {
        results.addInteger(moments.count());
      } else if (isDefined(moments)) {
        results.addReal(RealTotal.requireFinite(of(moments)));
      } else {
        results.addNull();
      }
    };
  }

  private boolean isDefined(CoMoments moments) {
    return switch (statistic) {
      case COVAR_SAMP -> moments.count() > 1;
      case CORR -> moments.squaresX() != 0 && moments.squaresY() != 0;
      case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> moments.squaresX() != 0;
      default -> moments.count() > 0;
    };
  }

  private double of(CoMoments moments) {
    return switch (statistic) {
      case CORR -> correlation(moments);
      case COVAR_POP -> moments.products() / moments.count();
      case COVAR_SAMP -> moments.products() / (moments.count() - 1);
      case REGR_SLOPE -> slope(moments);
      case REGR_INTERCEPT -> moments.meanY() - slope(moments) * moments.meanX();
      case REGR_COUNT -> moments.count();
      case REGR_R2 -> moments.squaresY() == 0 ? 1 : Math.pow(correlation(moments), 2);
      case REGR_AVGX -> moments.meanX();
      case REGR_AVGY -> moments.meanY();
      case REGR_SXX -> moments.squaresX();
      case REGR_SYY -> moments.squaresY();
      case REGR_SXY -> moments.products();
    };
  }

  private static double slope(CoMoments moments) {
    return moments.products() / moments.squaresX();
  }

  private static double correlation(CoMoments moments) {
    double both = moments.squaresX() * moments.squaresY();
    // One root rounds less than two, but the product may be too large or too small.
    double scale =
        both >= Double.MIN_NORMAL && Double.isFinite(both)
            ? Math.sqrt(both)
            : Math.sqrt(moments.squaresX()) * Math.sqrt(moments.squaresY());
    return Math.max(-1, Math.min(1, moments.products() / scale));
  }
}
