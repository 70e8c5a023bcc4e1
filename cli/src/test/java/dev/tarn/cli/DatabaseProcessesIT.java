package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseProcessesIT {
  private static final int ROUNDS = Integer.getInteger("killRounds", 3);
  private static final int PATIENCE_MILLIS = 90_000;

  private static final String TABLES =
      """
      CREATE TABLE total (n int NOT NULL);
      CREATE TABLE entry (id int IDENTITY PRIMARY KEY, n int, part int, filler char(36));
      CREATE TABLE single (n int PRIMARY KEY);
      INSERT total VALUES (0);
      INSERT single VALUES (0);
      CREATE TABLE mark0 (n int);""";

  // Each transaction changes rows of two tables and the catalog; a lone insert follows it.
  private static final String WRITER =
      """
      SET XACT_ABORT ON;
      DECLARE @ddl nvarchar(200);
      WHILE 1 = 1 BEGIN
        BEGIN TRAN;
        UPDATE total SET @n = n = n + 1;
        INSERT entry VALUES (@n, 0, '');
        INSERT entry SELECT @n, value, NEWID() FROM GENERATE_SERIES(1, 999);
        DELETE entry WHERE n < @n - 20 AND part > 0;
        SET @ddl = CONCAT('DROP TABLE mark', @n - 1, '; CREATE TABLE mark', @n, ' (n int)');
        EXEC (@ddl);
        COMMIT;
        INSERT single VALUES (@n);
        PRINT CONCAT('committed ', @n, '.');
      END""";

  private static final String AUDIT =
      """
      SET NOCOUNT ON;
      DECLARE @n int = (SELECT n FROM total), @told int = %d;
      PRINT CASE
        WHEN @n < @told OR NOT EXISTS (SELECT * FROM single WHERE n = @told) THEN 'lost'
        WHEN (SELECT COUNT(*) FROM entry) <> @n + 999 * LEAST(@n, 21) THEN 'partial rows'
        WHEN (SELECT COUNT(*) - COUNT(DISTINCT id) FROM entry) > 0 THEN 'repeated identity'
        WHEN (SELECT STRING_AGG(name, ',') FROM sys.tables WHERE name LIKE 'mark%%')
          <> CONCAT('mark', @n) THEN 'partial catalog'
        ELSE 'whole' END;""";

  @TempDir Path workspace;

  @Test
  void aKilledWriterLosesNoCommitAndKeepsNoPartOfATransaction() throws Exception {
    finish(start("tables", TABLES), "tables");
    Random random = new Random(1);
    int told = 0;
    for (int round = 0; round < ROUNDS; round++) {
      // Each process first audits what the one before left.
      Process writer = start("writer", AUDIT.formatted(told) + WRITER);
      try {
        await(writer, "writer", log -> log.matches("(?s).*committed \\d+\\.\\R.*"));
        Thread.sleep(random.nextInt(400));
        assertThat(writer.isAlive()).as(log("writer")).isTrue();
      } finally {
        writer.destroyForcibly().waitFor();
      }
      List<String> lines = log("writer").lines().toList();
      assertThat(lines).as("round %d", round).startsWith("whole");
      told =
          lines.stream()
              .filter(line -> line.matches("committed \\d+\\."))
              .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
              .max()
              .orElseThrow();
    }
    assertThat(finish(start("audit", AUDIT.formatted(told)), "audit"))
        .isEqualToIgnoringWhitespace("whole");
  }

  @Test
  void aSecondCommandSaysThatItWaitsAndThenSeesTheFirstOnesWork() throws Exception {
    Process first =
        start(
            "first",
            "SELECT 42 AS n INTO t; PRINT 'holding'; WHILE 1 = 1 WAITFOR DELAY '00:00:01'");
    Process second = null;
    try {
      await(first, "first", log -> log.contains("holding"));
      second = start("second", "SELECT n FROM t");
      await(second, "second", log -> log.contains("Another Tarn command is using the database"));
      first.destroyForcibly().waitFor();

      assertThat(finish(second, "second")).contains("42");
    } finally {
      first.destroyForcibly();
      if (second != null) {
        second.destroyForcibly();
      }
    }
  }

  private Process start(String name, String script) throws IOException {
    return ChildJvm.of(Main.class, "sql", "-d", "shop", "-Q", script)
        .directory(workspace.toFile())
        .redirectErrorStream(true)
        .redirectOutput(workspace.resolve(name + ".log").toFile())
        .start();
  }

  private void await(Process process, String name, Predicate<String> seen) throws Exception {
    for (int waited = 0; !seen.test(log(name)); waited += 10) {
      assertThat(process.isAlive() && waited < PATIENCE_MILLIS).as(log(name)).isTrue();
      Thread.sleep(10);
    }
  }

  private String finish(Process process, String name) throws Exception {
    assertThat(process.waitFor()).as(log(name)).isZero();
    return log(name);
  }

  private String log(String name) throws IOException {
    return Files.readString(workspace.resolve(name + ".log"));
  }
}
