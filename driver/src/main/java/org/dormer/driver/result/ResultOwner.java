package org.dormer.driver.result;

import java.sql.SQLException;
import java.sql.Statement;

/** The statement that a window result belongs to. */
public interface ResultOwner extends Statement {
  /** The caller has closed a result. */
  void resultClosed() throws SQLException;
}
