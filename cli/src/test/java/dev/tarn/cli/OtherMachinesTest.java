package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.ChildJvm;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Results depend neither on the names of folders nor on the settings of the JVM that hosts Tarn.
 */
@Isolated
class OtherMachinesTest {
  @TempDir Path folder;

  @Test
  void aDeltaTableIsTheSameInAnyFolderLocaleAndZone() {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Pacific/Chatham")));
    try {
      Shell shell = new Shell(folder.resolve("Al's [a] #1 100%20 {x,y}"));
      shell.write("in.csv", "n;day\n1;2025-03-04\n");
      String table = "abfss://data@lake.dfs.core.windows.net/t";
      for (int version = 0; version < 2; version++) {
        Outcome load =
            shell.tarn("delta", "load", table, shell.workspace().resolve("in.csv").toString());
        assertThat(load.code()).as(load.err()).isZero();
      }

      String query =
          "SELECT COUNT(*), MAX(CAST(day AS datetime2(0))) FROM OPENROWSET(BULK '"
              + table
              + "', FORMAT = 'DELTA') r";
      Outcome read = shell.tarn("sql", "--format", "csv", "-Q", query);
      assertThat(read.out()).as(read.err()).contains("2,2025-03-04 00:00:00");

      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(shell.tarn("lake", "head", table).err())
          .contains("other digits", "-Duser.language=en");
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void theProgramKeepsALocaleOfItsOwn() throws Exception {
    new Shell(folder).write("in.csv", "n\n1\n");
    ProcessBuilder tarn =
        ChildJvm.of(Main.class, "delta", "load", "lake/data/t", "./in.csv")
            .directory(folder.toFile());
    tarn.environment().put("JAVA_TOOL_OPTIONS", "-Duser.language=ar -Duser.country=EG");
    String said =
        new String(
            tarn.redirectErrorStream(true).start().getInputStream().readAllBytes(),
            StandardCharsets.UTF_8);

    assertThat(said).contains("Version 0");
  }

  @Test
  void aHomeThatCannotHoldADatabaseSaysWhy() {
    Shell shell = new Shell(folder.resolve("why?"));
    shell.write("tarn.yaml", "");

    assertThat(shell.tarn("sql", "-d", "d", "-Q", "CREATE TABLE t (n int)").err())
        .contains("has a '?'", "--home");
  }
}
