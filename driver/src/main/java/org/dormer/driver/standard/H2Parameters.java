package org.dormer.driver.standard;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.ParameterBinding;
import org.dormer.rewriter.backend.Sql;

/**
 * H2 2 types {@code COALESCE(amount, ?)} as the column alone, and yet gives the parameter with all
 * its digits.
 */
final class H2Parameters {
  private static final Set<Integer> MAY_BE_FRACTION =
      Set.of(Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.DOUBLE, Types.VARCHAR);
  private static final Pattern FRACTION = Pattern.compile("[-+]?\\d*[.eE][-+\\deE]+");

  private H2Parameters() {}

  /**
   * Whether a parameter that no column gives a type has digits after the point.
   *
   * @param unbound the query, without any values yet
   */
  static boolean bringFraction(Sql query, PreparedStatement unbound, Execution execution)
      throws SQLException {
    ParameterMetaData declared = unbound.getParameterMetaData();
    List<Optional<ParameterBinding>> untyped = new ArrayList<>();
    List<Sql.Argument> arguments = query.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Sql.Parameter parameter
          && declared.getParameterType(i + 1) == Types.VARCHAR) {
        untyped.add(execution.parameter(parameter));
      }
    }
    for (ParameterBinding value : untyped.stream().flatMap(Optional::stream).toList()) {
      try (PreparedStatement roundTrip = unbound.getConnection().prepareStatement("SELECT ?")) {
        value.bind(roundTrip, 1);
        if (MAY_BE_FRACTION.contains(roundTrip.getParameterMetaData().getParameterType(1))
            && givesFraction(roundTrip)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean givesFraction(PreparedStatement roundTrip) throws SQLException {
    try (ResultSet row = roundTrip.executeQuery()) {
      String text = row.next() ? row.getString(1) : null;
      return text != null && FRACTION.matcher(text.strip()).matches();
    }
  }
}
