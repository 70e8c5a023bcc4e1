package dev.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.time.WallClock;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.program.Argument;
import dev.tarn.sql.program.Outcome;
import dev.tarn.sql.result.ResultColumn;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.type.SqlType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlSessionTest {
  private static final Cancellation NEVER = new Cancellation();

  private final TestServer server = new TestServer(new WallClock());
  private final SqlSession session = server.connect();
  private final SqlSession other = server.connect();

  @AfterEach
  void close() {
    session.close();
    other.close();
    server.close();
  }

  @Test
  void aProcedureTakesTypedAndTableArgumentsAndGivesBackOutputs() {
    run(
        session,
        """
        CREATE TYPE dbo.amounts AS TABLE (n int NOT NULL)
        GO
        CREATE PROC total @rows dbo.amounts READONLY, @extra int, @sum bigint OUTPUT AS
        SELECT @sum = SUM(n) + @extra FROM @rows; RETURN 7;
        """);
    Transcript heard = new Transcript();
    Outcome outcome =
        session.call(
            ObjectName.of("total"),
            List.of(
                table("", 1L, 2L),
                new Argument.Value("@sum", SqlType.BIGINT, null, true),
                new Argument.Value("@extra", SqlType.varchar(5), "10", false)),
            heard,
            NEVER);

    assertThat(heard.succeeded().counts).isEmpty();
    assertThat(outcome.status()).isEqualTo(7);
    assertThat(outcome.values().get(1)).isEqualTo(13L);
  }

  @Test
  void aTableArgumentThatBreaksItsTypeStopsTheCall() {
    run(
        session,
        "CREATE TYPE dbo.amounts AS TABLE (n int PRIMARY KEY)\nGO\nCREATE PROC p @rows amounts READONLY AS PRINT 'ran'");
    Transcript heard = new Transcript();

    Outcome outcome =
        session.call(ObjectName.of("p"), List.of(table("@rows", 1L, 1L)), heard, NEVER);

    assertThat(heard.errorNumbers()).containsExactly(2627);
    assertThat(heard.messages).isEmpty();
    assertThat(outcome.status()).isNull();
  }

  @Test
  void aParameterisedBatchReadsAndSetsItsArguments() {
    Transcript heard = new Transcript();
    Outcome outcome =
        session.run(
            "SELECT @n += SUM(n) FROM @rows",
            List.of(new Argument.Value("@n", SqlType.INT, 5L, true), table("@rows", 1L, 2L)),
            heard,
            NEVER);

    heard.succeeded();
    assertThat(outcome.values().get(0)).isEqualTo(8L);
  }

  @Test
  void aQueryIsLentAsAPlanThatSeesUncommittedRows() {
    run(session, "CREATE TABLE t (n int); BEGIN TRAN; INSERT t VALUES (4)");
    BiFunction<Relation, Session, Object> firstValue =
        (query, engine) -> engine.query(query.plan(), new Execution(NEVER)).toList().get(0).get(0);

    assertThat(session.withQuery("SELECT n FROM t", firstValue, NEVER)).contains(4L);
    assertThat(session.withQuery("PRINT 1; SELECT n FROM t", firstValue, NEVER)).isEmpty();
  }

  @Test
  void anErrorNamesItsLineAndProcedure() {
    SqlException error =
        Transcript.of(session, "CREATE PROC p AS\nPRINT 1;\nSELECT 1 / 0;\nGO\nEXEC p")
            .errors
            .get(0);

    assertThat(error.line()).isEqualTo(3);
    assertThat(error.procedure()).contains("p");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WHILE 1 = 1 CONTINUE",
        "WAITFOR DELAY '01:00'",
        "SELECT dbo.spin(n) FROM (VALUES (1), (2)) AS v(n)"
      })
  void cancellationEndsWorkThatWouldNeverEnd(String endless) {
    run(
        session,
        "CREATE FUNCTION spin (@n int) RETURNS int AS BEGIN WHILE @n > 0 SET @n = 1; RETURN 0; END");
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
        .execute(() -> cancellation.cancel("Stop."));
    String batch = "BEGIN TRY " + endless + " END TRY BEGIN CATCH END CATCH";

    assertThatThrownBy(() -> session.run(batch, new Transcript(), cancellation))
        .hasMessageContaining("Stop.");
    assertThat(value(session, "SELECT 1")).isEqualTo("1");
  }

  @Test
  void closingASessionUndoesItsTransactionAndDropsItsGlobalTables() {
    try (SqlSession leaver = server.connect()) {
      run(
          leaver,
          "CREATE TABLE t (n int); CREATE TABLE ##g (n int); INSERT ##g VALUES (1); BEGIN TRAN; INSERT t VALUES (1)");
      assertThat(value(other, "SELECT n FROM ##g")).isEqualTo("1");
    }

    assertThat(value(other, "INSERT t VALUES (2); SELECT SUM(n) FROM t")).isEqualTo("2");
    assertThat(Transcript.of(other, "SELECT n FROM ##g").errorNumbers()).containsExactly(208);
  }

  @ParameterizedTest
  @ValueSource(strings = {"REPEATABLE READ", "SERIALIZABLE", "SNAPSHOT"})
  void whatWasReadStaysAsItWasAboveReadCommitted(String level) {
    run(session, "CREATE TABLE t (n int); BEGIN TRAN; SELECT * FROM t");
    run(other, "SET LOCK_TIMEOUT 0; INSERT t VALUES (1)");
    run(session, "SET TRANSACTION ISOLATION LEVEL " + level + "; SELECT * FROM t");

    assertThat(Transcript.of(other, "INSERT t VALUES (2)").errorNumbers()).containsExactly(1222);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UPDLOCK", "XLOCK", "TABLOCKX", "HOLDLOCK", "SERIALIZABLE", "REPEATABLEREAD"})
  void aLockingHintTakesTheWriteLock(String hint) {
    run(session, "CREATE TABLE t (n int); BEGIN TRAN; SELECT * FROM t WITH (ROWLOCK)");
    run(other, "SET LOCK_TIMEOUT 0; INSERT t VALUES (1)");
    run(session, "SELECT * FROM t WITH (" + hint + ")");

    assertThat(Transcript.of(other, "INSERT t VALUES (2)").errorNumbers()).containsExactly(1222);
  }

  @Test
  void anApplicationLockKeepsOtherSessionsOut() {
    String take =
        "DECLARE @r int; EXEC @r = sp_getapplock 'job', 'Exclusive', 'Session', 0; SELECT @r";

    assertThat(value(session, take)).isEqualTo("0");
    assertThat(value(other, take)).isEqualTo("-1");
    run(session, "EXEC sp_releaseapplock 'job', 'Session'");
    assertThat(value(other, take)).isEqualTo("0");
  }

  @Test
  void aDeadlockHasOneVictimWhoCanCatchIt() {
    run(
        session,
        "CREATE DATABASE second; CREATE TABLE t (n int); EXEC ('USE second; CREATE TABLE t (n int)')");
    String level = "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; BEGIN TRAN; ";
    run(session, level + "SELECT * FROM test.dbo.t");
    run(other, level + "SELECT * FROM second.dbo.t");
    String read =
        "BEGIN TRY SELECT COUNT(*) FROM %s.dbo.t END TRY BEGIN CATCH SELECT ERROR_NUMBER() END CATCH ROLLBACK";

    CompletableFuture<String> first =
        CompletableFuture.supplyAsync(() -> value(session, read.formatted("second")));

    assertThat(List.of(value(other, read.formatted("test")), first.join()))
        .containsExactlyInAnyOrder("0", "1205");
  }

  private static Argument table(String name, Long... numbers) {
    List<List<Long>> rows = Stream.of(numbers).map(List::of).toList();
    Plan plan =
        new Plan.JavaScan(() -> Rows.of(rows), List.of(new Symbol("n", SqlType.INT.planType())));
    return new Argument.Table(
        name,
        ObjectName.of("dbo", "amounts"),
        List.of(new ResultColumn("n", SqlType.INT, true)),
        plan);
  }

  private static Transcript run(SqlSession on, String script) {
    return Transcript.of(on, script).succeeded();
  }

  private static String value(SqlSession on, String script) {
    return run(on, script).rows.get(0).get(0);
  }
}
