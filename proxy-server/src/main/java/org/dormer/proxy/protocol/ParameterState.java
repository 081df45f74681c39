package org.dormer.proxy.protocol;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a prepared statement keeps between commands: its parameters' types, and their long data. */
final class ParameterState {
  private final int count;
  private final Map<Integer, ByteArrayOutputStream> longData = new HashMap<>();
  private int[] types = {};
  private long longBytes;

  /** Long data has no reply, so its error waits for the execution. */
  private @Nullable SQLException failure;

  ParameterState(int count) {
    this.count = count;
  }

  long longBytes() {
    return longBytes;
  }

  /** Keeps a piece of a value, if it takes no more than {@code room} bytes. */
  void append(int parameter, byte[] piece, long room) {
    if (parameter >= count) {
      failure = wrongArguments("COM_STMT_SEND_LONG_DATA");
    } else if (piece.length > room) {
      failure =
          new SQLException(
              "The parameters are longer than the proxy's limit on a statement", "HY000", 1153);
    } else {
      longData.computeIfAbsent(parameter, absent -> new ByteArrayOutputStream()).writeBytes(piece);
      longBytes += piece.length;
    }
  }

  /** Reads the values of one execution, which uses up the long data. */
  List<Parameter> read(PacketParser in) throws SQLException {
    try {
      if (failure != null) {
        throw failure;
      }
      return count == 0 ? List.of() : values(in);
    } catch (ProtocolException e) {
      throw wrongArguments("COM_STMT_EXECUTE");
    } finally {
      reset();
    }
  }

  private List<Parameter> values(PacketParser in) throws ProtocolException {
    byte[] nulls = in.raw((count + 7) / 8);
    if (in.integer(1) != 0) {
      int[] sent = new int[count];
      for (int i = 0; i < count; i++) {
        sent[i] = (int) in.integer(2);
      }
      types = sent;
    }
    List<Parameter> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      ByteArrayOutputStream pieces = longData.get(i);
      if (pieces == null && (nulls[i / 8] & 1 << (i % 8)) != 0) {
        values.add(Parameter.NULL);
      } else if (types.length == 0) {
        throw new ProtocolException("The parameters have no types");
      } else {
        values.add(
            pieces == null
                ? Parameter.read(types[i], in)
                : Parameter.ofLongData(types[i], pieces.toByteArray()));
      }
    }
    return values;
  }

  void reset() {
    longData.clear();
    longBytes = 0;
    failure = null;
  }

  private static SQLException wrongArguments(String command) {
    return new SQLException("Incorrect arguments to " + command, "HY000", 1210);
  }
}
