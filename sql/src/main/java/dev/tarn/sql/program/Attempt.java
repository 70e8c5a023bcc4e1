package dev.tarn.sql.program;

import dev.tarn.sql.change.ChangeErrors;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.security.Redaction;
import dev.tarn.sql.storage.Database;
import dev.tarn.sql.type.SqlType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a statement, which starts over if another session changes what it was bound to. */
final class Attempt {
  /** Thrown before the statement has changed anything. */
  static final class Stale extends RuntimeException {
    Stale() {
      super(null, null, false, false);
    }
  }

  private Bindings bindings = new Bindings();
  private boolean changing;
  private boolean inJava;
  private boolean hidesValues;
  private @Nullable SqlException functionFailure;
  private List<SqlType> capturedTypes = List.of();
  private @Nullable List<List<@Nullable Object>> captured;

  void start(Bindings bound) {
    bindings = bound;
  }

  /** For a statement that binds its query only as it runs. */
  void hideValues() {
    hidesValues = true;
  }

  /** An error of the running statement, as its user may see it. */
  SqlException shown(SqlException error) {
    return hidesValues || bindings.hidesValues() ? Redaction.of(error) : error;
  }

  void beforeChanging(Database database) {
    if (!changing && !bindings.holdFor(database)) {
      throw new Stale();
    }
    changing = true;
  }

  /** Starting over must not run the procedure of INSERT … EXEC a second time. */
  List<List<@Nullable Object>> capturedOnce(
      List<SqlType> types, Supplier<List<List<@Nullable Object>>> capture) {
    if (captured == null) {
      captured = capture.get();
      capturedTypes = types;
    } else if (!types.equals(capturedTypes)) {
      throw ChangeErrors.targetAltered();
    }
    return captured;
  }

  /**
   * Calls a function, or repeats the failure of an earlier call. The engine runs a failed query
   * again to learn its error, which would double the work at each level of a recursion.
   */
  <T> T unlessFailed(Supplier<T> call) {
    if (functionFailure != null) {
      throw functionFailure;
    }
    try {
      return call.get();
    } catch (SqlException e) {
      functionFailure = e;
      throw e;
    }
  }

  /** Whether the statement is computing in Java, which leaves the session's connection free. */
  boolean isInJava() {
    return inJava;
  }

  void setInJava(boolean value) {
    inJava = value;
  }
}
