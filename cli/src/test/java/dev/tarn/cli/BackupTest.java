package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.SecretName;
import dev.tarn.core.secret.Vault;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.WallClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  private static final String FILE = ".tarn/lake/raw/data/a.txt";

  @TempDir Path folder;
  private Shell original;
  private Shell other;
  private Path archive;

  @BeforeEach
  void makeWorkspaces() throws IOException {
    original = new Shell(Files.createDirectory(folder.resolve("original")));
    other = new Shell(Files.createDirectory(folder.resolve("other place")));
    archive = folder.resolve("home.tar");
    original.write(FILE, "the first text");
  }

  @Test
  void aRestoredHomeHasAllThatTheOriginalHad() throws IOException {
    String yaml = "databases: { dw: { kind: dedicated }, idle: { kind: dedicated } }";
    original.write("tarn.yaml", yaml);
    other.write("tarn.yaml", yaml);
    List<String> names = List.of("x.tmp", "x.lock", "x.new", "a b/" + "long".repeat(50));
    names.forEach(name -> original.write(".tarn/lake/raw/data/" + name, name));
    Files.createDirectories(original.workspace().resolve(".tarn/lake/raw/empty"));
    original.write("rows.csv", "n\n1\n2\n");
    original.pipeline("p", Shell.setNote("a", "done"));
    worked(original, "run", "p");
    worked(original, "delta", "load", "raw/data/t", original.workspace() + "/rows.csv");
    worked(
        original,
        "sql",
        "-d",
        "dw",
        "-Q",
        "CREATE TABLE t (id int IDENTITY, s char); INSERT t (s) VALUES ('a')");
    worked(original, "sql", "-d", "idle", "-Q", "CREATE TABLE t (n int)");
    worked(original, "pool", "save", "dw", "night");
    worked(original, "pool", "pause", "idle");
    worked(original, "access", "add", "service", "app");
    original.piping("{\"id\": \"a\"}", "container", "put", "shop/carts");

    worked(original, "backup", archive.toString());
    worked(other, "restore", archive.toString());

    for (String command :
        List.of(
            "runs list",
            "lake ls raw",
            "lake ls raw/data",
            "lake head raw/data/t",
            "delta history raw/data/t",
            "pool list",
            "pool points dw",
            "access list",
            "container query shop/carts")) {
      assertThat(worked(other, command.split(" ")).out())
          .as(command)
          .isNotBlank()
          .isEqualTo(worked(original, command.split(" ")).out());
    }
    for (String name : names) {
      assertThat(other.workspace().resolve(".tarn/lake/raw/data/" + name)).hasContent(name);
    }
    assertThat(Files.getLastModifiedTime(other.workspace().resolve(FILE)))
        .isEqualTo(Files.getLastModifiedTime(original.workspace().resolve(FILE)));
    assertThat(
            new Copies(other).sql("dw", "INSERT t (s) VALUES ('b'); SELECT * FROM t ORDER BY id"))
        .containsExactly("1|a", "2|b");
    assertThat(permissions(archive)).isEqualTo("rw-------");
    assertThat(permissions(other.workspace().resolve(".tarn"))).isEqualTo("rwx------");
    assertThat(entries(original.workspace().resolve(".tarn/tmp"))).isEmpty();
    assertThat(entries(other.workspace())).containsExactly(".tarn", "tarn.yaml");
  }

  @Test
  void theKeyStaysOutUnlessAskedFor() throws IOException {
    worked(original, "secret", "set", "api", "plain-value");
    original.write(".tarn/server/token", "owner-token");
    original.write(".tarn/sql_history", "typed-password");
    Path key = original.workspace().resolve(".tarn/vault.key");

    assertThat(worked(original, "backup", archive.toString()).err()).contains("vault.key");
    assertThat(Files.readString(archive, ISO_8859_1))
        .doesNotContain(
            Files.readString(key).strip(), "plain-value", "owner-token", "typed-password");

    assertThat(refused(other, "restore", archive.toString())).contains("--key", "TARN_VAULT_KEY");
    original.write("wrong.key", "AAAA");
    assertThat(
            refused(
                other, "restore", archive.toString(), "--key", original.workspace() + "/wrong.key"))
        .contains("is not the key");
    assertThat(entries(other.workspace())).isEmpty();

    worked(other, "restore", archive.toString(), "--key", key.toString());
    assertThat(secret(other)).isEqualTo("plain-value");
    assertThat(permissions(other.workspace().resolve(".tarn/vault.key"))).isEqualTo("rw-------");

    Shell byVariable = workspace("variable", Map.of("TARN_VAULT_KEY", Files.readString(key)));
    worked(byVariable, "restore", archive.toString());
    assertThat(secret(byVariable)).isEqualTo("plain-value");
    assertThat(byVariable.workspace().resolve(".tarn/vault.key")).doesNotExist();

    Shell lost = workspace("lost", Map.of());
    assertThat(worked(lost, "restore", archive.toString(), "--without-key").err())
        .contains("Set each secret again");
    worked(lost, "secret", "set", "api", "again");
    assertThat(secret(lost)).isEqualTo("again");

    worked(original, "restore", archive.toString(), "--replace");
    assertThat(secret(original)).isEqualTo("plain-value");
    assertThat(original.workspace().resolve(".tarn/server/token")).hasContent("owner-token");

    worked(original, "backup", archive.toString(), "--replace", "--with-keys");
    Shell whole = workspace("whole", Map.of());
    worked(whole, "restore", archive.toString());
    assertThat(secret(whole)).isEqualTo("plain-value");
    assertThat(whole.workspace().resolve(".tarn/server/token")).hasContent("owner-token");
  }

  @Test
  void aHomeIsOnlyEverMovedAside() throws IOException {
    worked(original, "backup", archive.toString());
    other.write(FILE, "precious");

    assertThat(refused(other, "restore", archive.toString())).contains("is not empty", "--replace");
    assertThat(
            refused(other, "restore", archive.toString(), "--replace", "--home", folder.toString()))
        .contains("cannot be replaced");
    assertThat(worked(other, "restore", archive.toString(), "--replace").err())
        .contains(".tarn.replaced-");

    assertThat(other.workspace().resolve(FILE)).hasContent("the first text");
    Path aside = other.workspace().resolve(entries(other.workspace()).get(1));
    assertThat(aside.resolve("lake/raw/data/a.txt")).hasContent("precious");
  }

  @Test
  void aCutChangedOrForeignArchiveChangesNothing() throws IOException {
    worked(original, "backup", archive.toString());
    assertThat(worked(other, "restore", archive.toString(), "--check").out()).contains("is whole");
    String whole = Files.readString(archive, ISO_8859_1);
    int end = whole.replaceFirst("\0+$", "").length();
    List<String> faulty = new ArrayList<>();
    new SplittableRandom(1).ints(20, 0, end).forEach(cut -> faulty.add(whole.substring(0, cut)));
    faulty.add(whole.substring(0, end - 1));
    faulty.add("");
    faulty.add("id,name\n".repeat(200));
    faulty.add(whole.replace("the first text", "the other text"));
    faulty.add(whole.replace("\"size\":14", "\"size\":15"));
    faulty.add(whole.replace("\"holdsKey\"", "\"holdsKez\""));
    faulty.add(renamed(whole, "home/lake/raw/data/a.txt", "home/../../../../out.txt"));
    faulty.add(renamed(whole, "home/lake/raw/data/a.txt", "home/lake/raw/data/b.txt"));
    other.write(FILE, "precious");

    for (String text : faulty) {
      Files.writeString(archive, text, ISO_8859_1);
      for (String option : List.of("--replace", "--check")) {
        assertThat(refused(other, "restore", archive.toString(), option))
            .containsPattern("home.tar is (damaged|not a backup)");
      }
      assertThat(entries(other.workspace())).containsExactly(".tarn");
    }
    assertThat(other.workspace().resolve(FILE)).hasContent("precious");
    assertThat(entries(folder)).containsExactly("home.tar", "original", "other place");
  }

  @Test
  void saysWhatItLeavesOutAndWhereItWillNotWrite() throws IOException {
    original.write("outside/b.txt", "not of the home");
    original.write(
        "tarn.yaml", "mounts: { 'abfss://landing@raw': { path: outside, writable: true } }");
    Files.createSymbolicLink(
        original.workspace().resolve(".tarn/lake/raw/data/link"),
        original.workspace().resolve("outside"));

    assertThat(worked(original, "backup", archive.toString()).err())
        .contains("writable mount", "outside", "lake/raw/data/link");

    assertThat(Files.readString(archive, ISO_8859_1)).doesNotContain("not of the home");
    assertThat(refused(original, "backup", archive.toString())).contains("exists", "--replace");
    assertThat(refused(original, "backup", original.workspace() + "/.tarn/a.tar"))
        .contains("inside the home");
    assertThat(refused(original, "backup", folder + "/none/a.tar")).contains("no folder");
    assertThat(refused(other, "backup", folder + "/b.tar")).contains("no home");
    assertThat(refused(other, "restore", folder + "/b.tar")).contains("b.tar");
  }

  @Test
  void aCopyLetsGoOfWhatTheOriginalHasOutside() throws IOException {
    original.write(
        ".tarn/links/orders.json",
        "{\"version\":1,\"slot\":{\"service\":\"pg\",\"name\":\"tarn_orders\",\"snapshots\":1}}");
    new HubJob(original, "job")
        .query("SELECT n INTO o FROM i", "")
        .hub("Input", "i")
        .hub("Output", "o")
        .start("now");
    Path job = Path.of(".tarn/streams/job.job");
    String run = request(original, job).path("run").asText();
    original.write(job + "/flink-folder.txt", folder + "/shared/tarn-" + run);
    original.write(job + "/run-" + run + "/checkpoint", "state");
    worked(original, "backup", archive.toString());

    assertThat(worked(other, "restore", archive.toString()).err())
        .contains("Drop tarn_orders", "Start it afresh");

    assertThat(other.workspace().resolve(".tarn/links/orders.json"))
        .content()
        .doesNotContain("tarn_orders");
    String renamed = request(other, job).path("run").asText();
    assertThat(renamed).isNotEqualTo(run);
    assertThat(request(other, job).path("started").asBoolean()).isFalse();
    assertThat(entries(other.workspace().resolve(job)))
        .containsExactly("request.json", "run-" + renamed);

    worked(original, "restore", archive.toString(), "--replace");
    assertThat(original.workspace().resolve(".tarn/links/orders.json"))
        .content()
        .contains("tarn_orders", "\"snapshots\":2");
  }

  static Outcome worked(Shell shell, String... arguments) {
    Outcome outcome = shell.tarn(arguments);
    assertThat(outcome.code()).as(outcome.toString()).isZero();
    return outcome;
  }

  private static String refused(Shell shell, String... arguments) {
    Outcome outcome = shell.tarn(arguments);
    assertThat(outcome.code()).as(outcome.toString()).isNotZero();
    assertThat(outcome.err()).doesNotContain("has a bug");
    return outcome.err();
  }

  private static JsonNode request(Shell shell, Path job) throws IOException {
    return Json.parse(Files.readString(shell.workspace().resolve(job).resolve("request.json")));
  }

  /** Renames an entry, and mends the sum in its tar header. */
  private static String renamed(String tar, String from, String to) {
    int start = tar.indexOf(from);
    char[] header = tar.substring(start, start + 512).replace(from, to).toCharArray();
    Arrays.fill(header, 148, 156, ' ');
    "%06o\0".formatted(new String(header).chars().sum()).getChars(0, 7, header, 148);
    return tar.substring(0, start) + new String(header) + tar.substring(start + 512);
  }

  private Shell workspace(String name, Map<String, String> environment) throws IOException {
    return new Shell(Files.createDirectory(folder.resolve(name)), environment);
  }

  private static String secret(Shell shell) {
    Home home = new Home(shell.workspace().resolve(".tarn"));
    try (StateStore state = new StateStore(home)) {
      return new Vault(home, state, shell.environment(), new WallClock())
          .require(SecretName.of("api"), "")
          .value();
    }
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static List<String> entries(Path folder) throws IOException {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }
}
