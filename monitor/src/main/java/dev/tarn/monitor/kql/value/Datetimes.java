package dev.tarn.monitor.kql.value;

import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Type.Scalar;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.DateTimeFormat;
import dev.tarn.plan.dotnet.DateTimeValue;
import dev.tarn.plan.dotnet.LooseDateTimes;
import dev.tarn.plan.dotnet.Ticks;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Points of time in UTC, as ticks. */
public final class Datetimes {
  public static final long UNIX_EPOCH = Ticks.EPOCH_DAY * Ticks.PER_DAY;

  public static final long TICKS_A_MICROSECOND = 10;

  private Datetimes() {}

  public static long ticks(Instant instant) {
    return Ticks.of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
  }

  public static Instant instant(long ticks) {
    return Ticks.toDateTime(ticks).toInstant(ZoneOffset.UTC);
  }

  /** The ticks of an engine's timestamp. */
  public static Value ofTimestamp(Expr timestamp) {
    Expr microseconds = Builtin.EPOCH_MICROSECOND.of(Scalar.INT64, timestamp);
    Expr ticks = Builtin.MULTIPLY.of(Scalar.INT64, microseconds, Expr.int64(TICKS_A_MICROSECOND));
    return new Value(Builtin.ADD.of(Scalar.INT64, ticks, Expr.int64(UNIX_EPOCH)), KqlType.DATETIME);
  }

  /** The timestamp that {@link #ofTimestamp} made the value from, if it did. */
  public static Optional<Expr> timestampOf(Value value) {
    Expr inner = value.expr();
    for (int depth = 0; depth < 3 && !inner.operands().isEmpty(); depth++) {
      inner = inner.operands().get(0);
    }
    return Optional.of(inner)
        .filter(it -> it.type() == Scalar.TIMESTAMP && ofTimestamp(it).equals(value));
  }

  /** Null outside the years 1 to 9999. */
  public static @Nullable Long inCalendar(long ticks) {
    return ticks < 0 || ticks > Ticks.GREATEST ? null : ticks;
  }

  public static @Nullable Long parse(String text) {
    return parse(text, Culture.INVARIANT);
  }

  public static @Nullable Long parse(String text, Culture culture) {
    return LooseDateTimes.parse(text.matches("\\d{4}") ? text + "-01-01" : text, culture)
        .map(value -> inCalendar(ticks(value.toInstant())))
        .orElse(null);
  }

  /** With all seven decimals; empty outside the calendar. */
  public static String text(long ticks) {
    return inCalendar(ticks) == null
        ? ""
        : DateTimeFormat.ROUND_TRIP.format(DateTimeValue.utc(instant(ticks)));
  }
}
