package dev.tarn.cli;

import dev.tarn.cli.sql.OutputFormat;
import dev.tarn.cli.sql.Prompt;
import dev.tarn.cli.sql.ScriptRunner;
import dev.tarn.core.access.Actor;
import dev.tarn.core.access.Role;
import dev.tarn.core.audit.AuditEvent.Action;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.parser.SqlParser;
import dev.tarn.sql.script.ScriptReader;
import dev.tarn.sql.security.Logins;
import dev.tarn.sql.security.StatementAudit;
import dev.tarn.sql.setup.Setups.Permission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sql",
    description = "Runs T-SQL: the text or files given, or else standard input or a prompt.")
final class SqlCommand extends Subcommand implements Callable<Integer> {
  @Option(
      names = {"-d", "--database"},
      paramLabel = "DB",
      description = "The database to start in. Default: master.")
  private String database = "master";

  @Option(
      names = {"-Q", "--query"},
      paramLabel = "TEXT",
      description = "Runs this text.")
  private @Nullable String query;

  @Option(
      names = {"-i", "--input"},
      paramLabel = "FILE",
      arity = "1..*",
      description = "Runs these files, in order.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-v", "--variable"},
      paramLabel = "NAME=VALUE",
      arity = "1..*",
      description = "Sets a scripting variable.")
  private Map<String, String> variables = new HashMap<>();

  @Option(
      names = {"-x", "--no-variables"},
      description = "Leaves scripting variables as they stand.")
  private boolean noVariables;

  @Option(
      names = "--format",
      paramLabel = "table|csv|json",
      description = "How to print results. Default: table.")
  private OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = "--allow-data-loss",
      description = "Lets the database's changed set-up drop rows.")
  private boolean allowDataLoss;

  @Option(names = "--reset", description = "Deletes the database, and sets it up afresh.")
  private boolean reset;

  @Override
  public Integer call() {
    checkUsage();
    // Loading the grammar can overlap with starting the engine.
    Daemons.start("tarn-grammar", () -> SqlParser.batch("SELECT a + 1 FROM t WHERE a = 1"));
    Cancellation cancellation = new Cancellation();
    try (Registration unused = cancelOnInterrupt(cancellation);
        Wiring wiring = open()) {
      if (reset || allowDataLoss) {
        new CommandGuard(wiring).require(actor(), Role.OWNER, "sql");
        wiring
            .sql()
            .setUp(database, reset ? Permission.RESET : Permission.ALLOW_DATA_LOSS, cancellation);
        if (query == null && files.isEmpty()) {
          return Main.WORKED;
        }
      }
      try (SqlSession session = connect(wiring, cancellation)) {
        session.auditTo(
            new StatementAudit(
                wiring.audit(), CommandGuard.origin(actor().name()), Action.STATEMENT));
        return run(
            new ScriptRunner(session, format, out(), invocation().err(), cancellation), wiring);
      }
    }
  }

  private SqlSession connect(Wiring wiring, Cancellation cancellation) {
    Principal principal = actor().equals(Actor.HOME_OWNER) ? Principal.OWNER : Logins.of(actor());
    return principal.sysadmin()
        ? wiring.sql().openSession(database, wiring.kindOfNew(database), principal, cancellation)
        : wiring.sql().logIn(principal, database, cancellation);
  }

  private int run(ScriptRunner runner, Wiring wiring) {
    Path here = directory();
    ScriptReader script =
        noVariables
            ? ScriptReader.withoutVariables(here, runner::run)
            : ScriptReader.withVariables(here, variables, runner::run);
    if (query != null) {
      script.text(query, "-Q");
    } else if (!files.isEmpty()) {
      files.forEach(script::file);
    } else if (invocation().keyboard().get().isPresent()) {
      new Prompt(
              runner,
              script,
              wiring.home().create().root().resolve("sql_history"),
              invocation().err())
          .run(invocation().keyboard().get().orElseThrow());
      return Main.WORKED;
    } else {
      script.stream(invocation().in(), "input");
    }
    return runner.hadErrors() ? Main.FAILED : Main.WORKED;
  }

  private void checkUsage() {
    if (query != null && !files.isEmpty()) {
      throw TarnException.configuration("-Q and -i cannot be used together.");
    }
    for (Path file : files) {
      if (Files.notExists(file) || Files.isDirectory(file)) {
        throw TarnException.configuration("-i names '" + file + "', and there is no such file.");
      }
    }
  }
}
