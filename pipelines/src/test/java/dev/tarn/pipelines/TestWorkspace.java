package dev.tarn.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.http.OwnApis;
import dev.tarn.core.access.Principals;
import dev.tarn.core.audit.AuditLog;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.SecretName;
import dev.tarn.core.secret.Vault;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.VirtualClock;
import dev.tarn.core.time.WallClock;
import dev.tarn.engine.testing.TestEngines;
import dev.tarn.lake.Lake;
import dev.tarn.notebooks.host.Workers;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityType;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.Step;
import dev.tarn.pipelines.activity.sql.SqlErrors;
import dev.tarn.pipelines.binding.Datasets;
import dev.tarn.pipelines.check.FactoryCheck;
import dev.tarn.pipelines.check.ResourceReport;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Workspace;
import dev.tarn.pipelines.reading.ActivityTypes;
import dev.tarn.pipelines.run.PipelineRunner;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.RunRequest;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.engine.Engine;
import dev.tarn.sql.SqlService;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.result.ResultColumn;
import dev.tarn.sql.script.ScriptBatch;
import dev.tarn.sql.script.ScriptReader;
import dev.tarn.sql.storage.Databases;
import dev.tarn.sql.type.SqlValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A temporary workspace with a real lake and engine, whose pipelines run in this process. */
public final class TestWorkspace implements AfterEachCallback, AutoCloseable {
  private final Lazy<Path> root = new Lazy<>(() -> io(() -> Files.createTempDirectory("tarn")));
  private final Lazy<StateStore> state = new Lazy<>(() -> new StateStore(home()));
  private final Lazy<Engine> engine = new Lazy<>(this::openEngine);
  private final Lazy<Databases> databases = new Lazy<>(this::openDatabases);
  private final Lazy<SqlService> sql = new Lazy<>(this::openSql);
  private final Lazy<AuditLog> audit = new Lazy<>(this::openAudit);
  private Clock clock = new VirtualClock(Instant.parse("2024-03-15T10:30:00Z"));
  private ActivityTypes types = ActivityTypes.standard();

  private interface FileWork<T> {
    T run() throws IOException;
  }

  public Path root() {
    return root.get();
  }

  public TestWorkspace file(String relative, String text) {
    return write(root().resolve(relative), text.getBytes(UTF_8));
  }

  public TestWorkspace config(String yaml) {
    return file("tarn.yaml", yaml);
  }

  public TestWorkspace pipeline(String name, String properties) {
    return resource("pipeline", name, properties);
  }

  /** A pipeline that has only these activities, which are separated by commas. */
  public TestWorkspace activities(String name, String activities) {
    return pipeline(name, "{\"activities\": [" + activities + "]}");
  }

  public TestWorkspace trigger(String name, String properties) {
    return resource("trigger", name, properties);
  }

  public TestWorkspace dataset(String name, String properties) {
    return resource("dataset", name, properties);
  }

  public TestWorkspace linkedService(String name, String properties) {
    return resource("linkedService", name, properties);
  }

  /** The file or folder of {@code account/container/path}. */
  public Path lakePath(String path) {
    return home().lake().resolve(path);
  }

  public TestWorkspace lakeFile(String path, String text) {
    return lakeFile(path, text.getBytes(UTF_8));
  }

  public TestWorkspace lakeFile(String path, byte[] bytes) {
    return write(lakePath(path), bytes);
  }

  public String lakeText(String path) {
    return io(() -> Files.readString(lakePath(path)));
  }

  /** The files under a folder, by their sorted relative names. */
  public List<String> lakeFiles(String folder) {
    Path top = lakePath(folder);
    return tree(top).stream()
        .filter(Files::isRegularFile)
        .map(file -> top.relativize(file).toString().replace('\\', '/'))
        .sorted()
        .toList();
  }

  public TestWorkspace secret(String name, String value) {
    vault().set(SecretName.of(name), value);
    return this;
  }

  public TestWorkspace useClock(Clock chosen) {
    clock = chosen;
    return this;
  }

  public StateStore state() {
    return state.get();
  }

  public TestWorkspace useWallClock() {
    clock = new WallClock();
    return this;
  }

  /** Adds an activity type that does whatever the test needs. */
  public TestWorkspace activityType(String name, Function<Settings, Step> reader) {
    types =
        types.with(
            new ActivityType() {
              @Override
              public Set<String> names() {
                return Set.of(name);
              }

              @Override
              public Step read(Settings typeProperties, ActivityEnvironment environment) {
                return reader.apply(typeProperties);
              }
            });
    return this;
  }

  /** Reads the workspace afresh, as a new command would. */
  public Services services() {
    Config config = Config.load(root(), null);
    Factory factory = new Workspace(config).factory();
    Vault vault = vault();
    return new Services(
        config,
        factory,
        new Datasets(factory, config, vault),
        new Lake(home(), config, clock),
        engine,
        sql,
        vault,
        clock,
        home(),
        OwnApis.ABSENT,
        audit.get(),
        new Workers(System.getenv(), any -> Optional.empty()));
  }

  /** Runs a script, which must not fail, and gives each row as its values joined by "|". */
  public List<String> sql(String database, String script) {
    List<String> rows = new ArrayList<>();
    SqlErrors listener =
        new SqlErrors() {
          private List<ResultColumn> columns;

          @Override
          public void startResult(List<ResultColumn> resultColumns) {
            columns = resultColumns;
          }

          @Override
          public void row(Object[] values) {
            rows.add(
                IntStream.range(0, values.length)
                    .mapToObj(
                        i ->
                            values[i] == null
                                ? "NULL"
                                : SqlValues.text(values[i], columns.get(i).type()))
                    .collect(Collectors.joining("|")));
          }
        };
    Cancellation cancellation = new Cancellation();
    try (SqlSession session =
        sql.get().openSession(database, Kind.SQLDB, Principal.OWNER, cancellation)) {
      for (ScriptBatch batch : ScriptReader.batches(script, "script")) {
        session.run(batch.text(), listener, cancellation);
        listener.throwIfAny();
      }
    }
    return rows;
  }

  public List<ResourceReport> check() {
    return new FactoryCheck(services(), types).all();
  }

  public TestRun run(String pipeline) {
    return run(pipeline, Map.of());
  }

  public TestRun run(String pipeline, Map<String, String> parameters) {
    return run(RunRequest.of(pipeline).withParameterText(parameters), new Cancellation());
  }

  public TestRun run(RunRequest request, Cancellation cancellation) {
    List<RunEvent> events = new ArrayList<>();
    PipelineRunner runner = new PipelineRunner(services(), types);
    Supplier<RunResult> run = () -> runner.run(request, events::add, cancellation);
    return new TestRun(
        clock instanceof VirtualClock virtual ? virtual.during(run) : run.get(), events);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    databases.ifMade(Databases::close);
    engine.ifMade(Engine::close);
    audit.ifMade(AuditLog::close);
    state.ifMade(StateStore::close);
    root.ifMade(
        folder ->
            tree(folder).stream()
                .sorted(Comparator.reverseOrder())
                .forEach(path -> io(() -> Files.deleteIfExists(path))));
  }

  private Home home() {
    return new Home(root().resolve(".tarn")).create();
  }

  private Vault vault() {
    return new Vault(home(), state.get(), Map.of(), clock);
  }

  private AuditLog openAudit() {
    return new AuditLog(home(), clock, vault().redactor(), AuditLog.KEPT);
  }

  private Databases openDatabases() {
    return new Databases(
        home(),
        () -> home().root().resolve("spill/" + UUID.randomUUID()),
        engine,
        clock,
        notice -> {});
  }

  private SqlService openSql() {
    Config config = Config.load(root(), null);
    return new SqlService(
        databases.get(),
        new Lake(home(), config.mounts()),
        clock,
        () -> new Principals(state.get(), clock),
        root(),
        config.databases(),
        notice -> {});
  }

  private Engine openEngine() {
    return TestEngines.open(io(() -> Files.createDirectories(home().root().resolve("spill"))));
  }

  private TestWorkspace resource(String folder, String name, String properties) {
    return file(
        folder + "/" + name + ".json",
        "{\"name\": \"" + name + "\", \"properties\": " + properties + "}");
  }

  private TestWorkspace write(Path file, byte[] bytes) {
    io(() -> Files.write(Files.createDirectories(file.getParent()).resolve(file), bytes));
    return this;
  }

  private static List<Path> tree(Path top) {
    return io(
        () -> {
          try (Stream<Path> paths = Files.exists(top) ? Files.walk(top) : Stream.empty()) {
            return paths.toList();
          }
        });
  }

  private static <T> T io(FileWork<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
