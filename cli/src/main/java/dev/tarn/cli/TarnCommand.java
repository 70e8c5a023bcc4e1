package dev.tarn.cli;

import dev.tarn.core.access.Actor;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.Redactor;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import dev.tarn.pipelines.init.ConfigDraft;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.DateTimeValue;
import dev.tarn.plan.dotnet.LooseDateTimes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes. */
@Command(
    name = "tarn",
    description = "Runs Azure Data Factory and Synapse definitions, unchanged, off Azure.",
    mixinStandardHelpOptions = true,
    versionProvider = TarnCommand.Version.class,
    scope = ScopeType.INHERIT)
final class TarnCommand {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          CheckCommand.class,
          RunCommand.class,
          PreviewCommand.class,
          RunsCommand.class,
          TriggersCommand.class,
          ServeCommand.class,
          ConnectCommand.class,
          InstallCommand.class,
          TestCommand.class,
          StreamCommand.class,
          HubCommand.class,
          LinkCommand.class,
          ContainerCommand.class,
          NotebookCommand.class,
          ScaffoldCommand.class,
          SecretCommand.class,
          AccessCommand.class,
          StorageCommand.class,
          AuditCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          SqlCommand.class,
          KqlCommand.class,
          PoolCommand.class,
          LakeCommand.class,
          DeltaCommand.class);

  private final Invocation invocation;
  private final Site site;
  private Redactor redactor = new Redactor();
  private Actor actor = Actor.HOME_OWNER;

  @Option(
      names = {"-w", "--workspace"},
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The workspace. Default: the current folder.")
  private Path workspace;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "Where state is kept. Default: WORKSPACE/.tarn.")
  private @Nullable Path home;

  @Option(
      names = "--env",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Lays tarn.NAME.yaml over tarn.yaml.")
  private @Nullable String environment;

  @Option(
      names = "--now",
      paramLabel = "INSTANT",
      scope = ScopeType.INHERIT,
      description = "Where the clock starts, such as 2024-03-01T06:00:00Z.")
  private @Nullable String now;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description =
          "duckdb or spark; for stream run, embedded or flink. Default: what tarn.yaml says.")
  private @Nullable String engine;

  private String engineVariable = Engines.VARIABLE;

  TarnCommand(Invocation invocation, Site site) {
    this.invocation = invocation;
    this.site = site;
    this.workspace = site.directory();
  }

  @Command(description = "Writes a commented tarn.yaml from the workspace's linked services.")
  void init() {
    invocation.out().println("Wrote " + ConfigDraft.write(config()));
  }

  /** Knows only the commands that the arguments may name, since each takes long to describe. */
  CommandLine parserFor(List<String> arguments) {
    List<Class<?>> named =
        SUBCOMMANDS.stream()
            .filter(command -> arguments.contains(command.getAnnotation(Command.class).name()))
            .toList();
    boolean mayList = named.isEmpty() || arguments.contains("-h") || arguments.contains("--help");
    CommandLine parser = new CommandLine(this);
    (mayList ? SUBCOMMANDS : named).forEach(parser::addSubcommand);
    return parser;
  }

  /** A replay has engines of its own for {@code --engine} to name. */
  void readEngineFor(String command) {
    engineVariable = command.equals("stream run") ? StreamRun.ENGINE_VARIABLE : Engines.VARIABLE;
  }

  Invocation invocation() {
    return engine == null ? invocation : invocation.with(engineVariable, engine);
  }

  /** Knows the secrets that the command has used. */
  Redactor redactor() {
    return redactor;
  }

  Actor actor() {
    return actor;
  }

  /** From here on the command acts as the holder of the token in the environment, if any. */
  void admit(String command) {
    String token = invocation.environment().get(CommandGuard.TOKEN_VARIABLE);
    if (token != null) {
      try (Wiring wiring = open()) {
        actor = new CommandGuard(wiring).admit(token.strip(), command);
      }
    }
  }

  Site site() {
    return site;
  }

  Config config() {
    return Config.load(workspace, environment);
  }

  Home home() {
    Path folder = Files.isRegularFile(workspace) ? workspace.resolveSibling("") : workspace;
    return new Home(home != null ? home : folder.resolve(".tarn"));
  }

  Wiring open() {
    Optional<Clock> clock =
        Optional.ofNullable(now).map(start -> new WallClock(instant(start, "--now")));
    Wiring wiring = site.open(config(), home(), clock, invocation());
    redactor = wiring.vault().redactor();
    return wiring;
  }

  /** Only ISO's order is taken, since any other can be read two ways. */
  static Instant instant(String text, String argument) {
    return LooseDateTimes.parse(text, Culture.INVARIANT)
        .filter(unused -> text.matches("\\d{4}-.*"))
        .map(DateTimeValue::toInstant)
        .orElseThrow(
            () ->
                TarnException.configuration(argument + " cannot read '" + text + "'.")
                    .withRemedy("Write it as 2024-03-01 or 2024-03-01T06:00:00Z."));
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tarn " + (version == null ? "(not packaged)" : version)};
    }
  }
}
