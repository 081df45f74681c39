package org.dormer.proxy.gateway.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads the small results that describe a schema. */
final class MetadataRows {
  interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private MetadataRows() {}

  /** Closes the result. */
  static <T> List<T> of(ResultSet result, Reader<T> reader) throws SQLException {
    List<T> all = new ArrayList<>();
    try (result) {
      while (result.next()) {
        all.add(reader.read(result));
      }
    }
    return all;
  }
}
