package dev.tarn.engine.duckdb;

import static dev.tarn.plan.Type.Scalar.BINARY;
import static dev.tarn.plan.Type.Scalar.BOOLEAN;
import static dev.tarn.plan.Type.Scalar.DATE;
import static dev.tarn.plan.Type.Scalar.FLOAT32;
import static dev.tarn.plan.Type.Scalar.FLOAT64;
import static dev.tarn.plan.Type.Scalar.INSTANT;
import static dev.tarn.plan.Type.Scalar.INT16;
import static dev.tarn.plan.Type.Scalar.INT32;
import static dev.tarn.plan.Type.Scalar.INT64;
import static dev.tarn.plan.Type.Scalar.INT8;
import static dev.tarn.plan.Type.Scalar.TEXT;
import static dev.tarn.plan.Type.Scalar.TIME;
import static dev.tarn.plan.Type.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Expr.Constant;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plan.Assignment;
import dev.tarn.plan.Rows;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DuckDbEngineTest {
  private static final Plan ONE_ROW = new Plan.Values(List.of(List.of()), List.of());
  private static Engine engine;

  private final Cancellation cancellation = new Cancellation();
  private int openSources;

  @BeforeAll
  static void open(@TempDir Path spill) {
    engine = new DuckDbEngine(spill, Optional.empty());
  }

  @AfterAll
  static void close() {
    engine.close();
  }

  static Stream<Constant> scalars() {
    return Stream.of(
        new Constant(true, BOOLEAN),
        new Constant(-128L, INT8),
        new Constant(-32768L, INT16),
        new Constant((long) Integer.MIN_VALUE, INT32),
        new Constant(Long.MIN_VALUE, INT64),
        new Constant((double) 0.1f, FLOAT32),
        new Constant(Double.MIN_VALUE, FLOAT64),
        new Constant(Double.NaN, FLOAT64),
        new Constant("it's \\ \"é😀\0'); --", TEXT),
        new Constant(new byte[] {0, -1, 39}, BINARY),
        new Constant(new byte[0], BINARY),
        new Constant(new java.util.UUID(-5, 7), Type.Scalar.UUID),
        new Constant(LocalDate.of(1, 1, 1), DATE),
        new Constant(LocalDate.of(1582, 10, 10), DATE),
        new Constant(LocalTime.of(23, 59, 59, 999_999_000), TIME),
        new Constant(LocalDateTime.of(1, 1, 1, 0, 0), TIMESTAMP),
        new Constant(LocalDateTime.of(1969, 12, 31, 23, 59, 59, 5_000), TIMESTAMP),
        new Constant(Instant.parse("9999-12-31T23:59:00Z"), INSTANT),
        new Constant(new BigDecimal("-1.50"), new Type.Decimal(5, 2)),
        new Constant(new BigDecimal("0." + "9".repeat(38)), new Type.Decimal(38, 38)),
        Expr.nullOf(TEXT));
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void aValueSurvivesAConstantAFunctionAndAScan(Constant constant) {
    ScalarFunction same =
        ScalarFunction.of("same", List.of(constant.type()), constant.type(), values -> values[0]);
    assertThat(value(constant)).isEqualTo(constant.value());
    assertThat(value(same.call(constant))).isEqualTo(constant.value());
    assertThat(rows(scan(constant.type(), 1, row -> constant.value())).get(0).get(0))
        .isEqualTo(constant.value());
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void aValueSurvivesALongList(Constant constant) {
    Type row = new Type.Struct(List.of(new Column("a\"b", constant.type())));
    List<List<Object>> list = Collections.nCopies(150, Arrays.asList(constant.value()));
    List<?> items = (List<?>) value(new Constant(list, new Type.ListOf(row)));
    assertThat(items).hasSize(150);
    assertThat(((List<?>) items.get(149)).get(0)).isEqualTo(constant.value());
  }

  @Test
  void nestedValuesComeBackAsListsAndMaps() {
    Type type =
        new Type.Struct(
            List.of(
                new Column("a\"b", new Type.ListOf(INT32)),
                new Column("m", new Type.MapOf(TEXT, DATE))));
    Object nested = List.of(Arrays.asList(1L, null), Map.of("k", LocalDate.of(2024, 2, 29)));
    assertThat(value(new Constant(nested, type))).isEqualTo(nested);
  }

  @Test
  void aFunctionMaySeeNulls() {
    ScalarFunction describe =
        ScalarFunction.nullAware("describe", List.of(TEXT), TEXT, values -> "got " + values[0]);
    assertThat(value(describe.call(Expr.nullOf(TEXT)))).isEqualTo("got null");
  }

  @Test
  void whatABodyThrowsComesOutUnchangedEvenLateInAStream() {
    TarnException thrown = TarnException.failed("no");
    ScalarFunction fail =
        ScalarFunction.of(
            "fail",
            List.of(INT64),
            INT64,
            values -> {
              if ((Long) values[0] == 400_000) {
                throw thrown;
              }
              return values[0];
            });
    Plan source = scan(INT64, 500_000, row -> row);
    Plan plan = source.project(List.of(Assignment.named("v", fail.call(source.outputs().get(0)))));
    assertThatThrownBy(() -> rows(plan)).isSameAs(thrown);
    assertThat(openSources).isZero();
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void aLongResultKeepsItsValuesAndNulls(Constant constant) {
    Plan source = scan(constant.type(), 5_000, row -> row % 3 == 0 ? null : constant.value());
    Plan plan =
        source.project(
            List.of(
                Assignment.named("scanned", source.outputs().get(0)),
                Assignment.named("constant", constant),
                Assignment.named("nothing", Expr.nullOf(constant.type()))));
    List<List<Object>> rows = rows(plan);
    assertThat(rows).hasSize(5_000);
    for (int row : new int[] {0, 1, 2_046, 2_047, 2_048, 2_049, 4_998, 4_999}) {
      assertThat(rows.get(row).toArray())
          .isEqualTo(new Object[] {row % 3 == 0 ? null : constant.value(), constant.value(), null});
    }
  }

  @Test
  void aFailureAfterTheFirstRowsIsNotTakenForTheEnd() {
    TarnException thrown = TarnException.failed("no");
    AtomicBoolean started = new AtomicBoolean();
    Plan endless =
        scan(
            INT64,
            Long.MAX_VALUE,
            row -> {
              if (started.get()) {
                throw thrown;
              }
              return row;
            });
    try (Session session = engine.openSession();
        Rows rows = session.query(endless, new Execution(cancellation))) {
      started.set(true);
      assertThatThrownBy(rows::toList).isSameAs(thrown);
    }
  }

  @Test
  void orderSurvivesUnionsFiltersAndLimits() {
    Symbol number = new Symbol("n", INT64);
    Plan plan =
        new Plan.UnionAll(
                List.of(scan(INT64, 3, row -> row), scan(INT64, 9_000, row -> -row)),
                List.of(number))
            .filter(new Expr.Compare(Expr.Comparison.NOT_EQUAL, number, Expr.int64(0)))
            .limit(4);
    assertThat(rows(plan)).containsExactly(List.of(1L), List.of(2L), List.of(-1L), List.of(-2L));
  }

  @Test
  void rowsAreStreamed() {
    try (Session session = engine.openSession();
        Rows endless =
            session.query(scan(INT64, Long.MAX_VALUE, row -> row), new Execution(cancellation))) {
      assertThat(endless.next()).containsExactly(0L);
    }
    assertThat(openSources).isZero();
  }

  @Test
  void cancellingStopsAnEndlessQuery() {
    Plan endless =
        scan(
            INT64,
            Long.MAX_VALUE,
            row -> {
              cancellation.cancel("Stopped.");
              return null;
            });
    Plan plan = endless.filter(new Expr.Not(new Expr.IsNull(endless.outputs().get(0))));
    assertThatThrownBy(() -> rows(plan)).hasMessage("Stopped.");
  }

  @ParameterizedTest
  @MethodSource("onePerKindOfStream")
  @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void cancellingStopsAStreamThatWaitsForItsNextRows(Constant constant) {
    AtomicBoolean started = new AtomicBoolean();
    AtomicLong skipped = new AtomicLong();
    Plan endless =
        scan(
            constant.type(),
            Long.MAX_VALUE,
            row -> {
              // By then the rows that were ready have been read.
              if (started.get() && skipped.incrementAndGet() == 5_000_000) {
                cancellation.cancel("Stopped.");
              }
              return started.get() ? null : constant.value();
            });
    Plan plan = endless.filter(new Expr.Not(new Expr.IsNull(endless.outputs().get(0))));
    try (Session session = engine.openSession()) {
      try (Rows rows = session.query(plan, new Execution(cancellation))) {
        started.set(true);
        assertThatThrownBy(rows::toList).hasMessage("Stopped.");
      }
      assertThat(
              session.query(scan(INT64, 2, row -> row), new Execution(new Cancellation())).toList())
          .hasSize(2);
    }
  }

  static Stream<Constant> onePerKindOfStream() {
    return Stream.of(Expr.text("x".repeat(200)), new Constant(Instant.EPOCH, INSTANT));
  }

  @Test
  void aNativeFormNeverRepeatsAVolatileOrHugeArgument() {
    AtomicLong calls = new AtomicLong();
    ScalarFunction next =
        ScalarFunction.of("next", List.of(), TEXT, none -> "" + calls.incrementAndGet())
            .asVolatile();
    ScalarFunction keep =
        ScalarFunction.of("keep", List.of(TEXT), TEXT, values -> values[0])
            .withNativeForm(
                (arguments, body) ->
                    Expr.choose(new Expr.IsNull(arguments.get(0)), body, arguments.get(0)));
    assertThat(value(keep.call(next.call()))).isEqualTo("1");

    Expr nested = Expr.text("x");
    for (int i = 0; i < 60; i++) {
      nested = keep.call(nested);
    }
    assertThat(value(nested)).isEqualTo("x");
  }

  @Test
  void theEnginesOwnFailuresAreSorted() {
    assertThatThrownBy(() -> value(new Expr.Cast(Expr.text("x"), INT32)))
        .isInstanceOfSatisfying(
            EngineException.class,
            e -> assertThat(e.reason()).isEqualTo(EngineException.Reason.CONVERSION));
  }

  private Object value(Expr expression) {
    return rows(ONE_ROW.project(List.of(Assignment.named("v", expression)))).get(0).get(0);
  }

  private List<List<Object>> rows(Plan plan) {
    try (Session session = engine.openSession()) {
      return session.query(plan, new Execution(cancellation, fraction -> {})).toList();
    }
  }

  private Plan scan(Type type, long count, LongFunction<Object> value) {
    return new Plan.JavaScan(
        () ->
            new Rows() {
              private long row;

              {
                openSources++;
              }

              @Override
              public Object[] next() {
                return row < count ? new Object[] {value.apply(row++)} : null;
              }

              @Override
              public void close() {
                openSources--;
              }
            },
        List.of(new Symbol("v", type)));
  }
}
