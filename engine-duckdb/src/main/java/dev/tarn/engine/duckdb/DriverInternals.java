package dev.tarn.engine.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The two things that a streamed result needs, and for which the driver has nothing public. */
final class DriverInternals {
  private static final Method CHECK_ERROR;
  private static final Method INTERRUPT;
  private static final Field HANDLE;

  static {
    try {
      CHECK_ERROR = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      INTERRUPT =
          Class.forName("org.duckdb.DuckDBNative")
              .getDeclaredMethod("duckdb_jdbc_interrupt", ByteBuffer.class);
      HANDLE = DuckDBConnection.class.getDeclaredField("connRef");
      CHECK_ERROR.setAccessible(true);
      INTERRUPT.setAccessible(true);
      HANDLE.setAccessible(true);
    } catch (ReflectiveOperationException e) {
      throw otherDriver(e);
    }
  }

  private DriverInternals() {}

  /** The driver ends a result that has failed as if it were whole. */
  static void throwIfFailed(DuckDBChunkedResult result) throws SQLException {
    call(CHECK_ERROR, result);
  }

  /**
   * A statement's own {@code cancel} does nothing once its first rows have come. This takes no
   * lock, as a fetch holds the connection's, so the caller must keep the connection from closing
   * meanwhile.
   */
  static void interrupt(DuckDBConnection connection) throws SQLException {
    try {
      Object handle = HANDLE.get(connection);
      if (handle != null) {
        call(INTERRUPT, null, handle);
      }
    } catch (IllegalAccessException e) {
      throw otherDriver(e);
    }
  }

  private static void call(Method method, @Nullable Object target, Object... arguments)
      throws SQLException {
    try {
      method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
    } catch (IllegalAccessException e) {
      throw otherDriver(e);
    }
  }

  private static LinkageError otherDriver(ReflectiveOperationException cause) {
    return new LinkageError("This is not the DuckDB driver that Tarn was built with.", cause);
  }
}
