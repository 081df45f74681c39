package org.dormer.driver;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.driver.forwarding.ForwardingResultSet;
import org.jspecify.annotations.Nullable;

/** The vendor's result set, leading back to Dormer's statement. */
final class PassThroughResultSet extends ForwardingResultSet {
  private final ResultSet vendor;
  private final @Nullable Statement statement;

  PassThroughResultSet(ResultSet vendor, @Nullable Statement statement) {
    this.vendor = vendor;
    this.statement = statement;
  }

  @Override
  protected ResultSet vendor() {
    return vendor;
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    return vendor.getStatement() == null ? null : statement;
  }
}
