package org.dormer.driver.mysql.connector;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.mysql.MySqlChannel.RowPackets;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.TextCodec;
import org.jspecify.annotations.Nullable;

/**
 * What differs between MySQL Connector/J and MariaDB Connector/J. Dormer reads raw row packets
 * through them, so their options cannot alter its input. It hands its results back as packets, so
 * their options all apply to its output.
 */
interface Connector {
  /** Something to undo. */
  interface Scope extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  /** A streamed result. */
  record Stream(ResultSetMetaData metaData, boolean binary, RowPackets rows) {}

  /** Puts a value, as the protocol carries it, into the current row. Columns count from 0. */
  interface ValueSink {
    void put(int column, byte @Nullable [] value) throws SQLException;
  }

  /** A result of the driver's that exists only in memory. */
  record LocalResult(ResultSet result, ValueSink values) {}

  /** Readies the connection for one query on behalf of a statement. */
  Scope enter(@Nullable Statement caller) throws SQLException;

  /** Has the server send text without loss, whatever character set the caller wants results in. */
  Scope losslessText() throws SQLException;

  boolean isServerPrepared(Statement statement) throws SQLException;

  /** Whether the statement's results come in the binary protocol. */
  boolean receivesBinary(Statement statement) throws SQLException;

  boolean scrolls(int resultSetType) throws SQLException;

  /** Whether an option makes the natural getters of text return more than the text. */
  boolean adjustsText() throws SQLException;

  /** Whether the metadata of a prepared statement may be that of an earlier one. */
  boolean cachesPreparedMetaData() throws SQLException;

  PreparedStatement prepareOnServer(String sql) throws SQLException;

  PreparedStatement prepareOnClient(String sql) throws SQLException;

  /** The query that a client-side statement would send, or null if a string cannot hold it. */
  @Nullable String inline(PreparedStatement bound) throws SQLException;

  Stream stream(PreparedStatement statement) throws SQLException;

  /**
   * Empty unless the connection is idle, has one host, and carries UTF-8 without compression.
   * Options that let the caller watch each statement rule it out too.
   */
  Optional<VendorSocket> socket() throws SQLException;

  /** What the driver would throw for a server's error. */
  SQLException error(String message, String state, int code) throws SQLException;

  MySqlControl control() throws SQLException;

  List<ColumnDefinition> definitions(ResultSetMetaData metaData) throws SQLException;

  /** The character set in which the driver expects a column's text. */
  TextCodec codec(ColumnDefinition column) throws SQLException;

  /** A result with one row of NULLs, or none. */
  LocalResult localResult(
      List<ColumnDefinition> columns, boolean binary, int resultSetType, boolean withRow)
      throws SQLException;

  /** A scrollable result of one column, from values in the text protocol. */
  ResultSet listResult(ColumnDefinition column, List<byte[]> values) throws SQLException;

  boolean continuesBatchAfter(SQLException error) throws SQLException;

  /** The error that a batch is reported to have failed with. */
  SQLException reportedOf(List<SQLException> batchErrors);

  SQLException cancelled();
}
