package dev.tarn.cli;

import dev.tarn.backup.Restore;
import dev.tarn.backup.Summary;
import dev.tarn.cli.display.Printable;
import dev.tarn.cli.relay.RunningServer;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Makes the home from a backup, once that is proved whole.")
final class RestoreCommand extends Subcommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "What `tarn backup` wrote.")
  private Path archive = Path.of("");

  @Option(names = "--replace", description = "Moves aside a home that is not empty.")
  private boolean replace;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The vault.key of the home that was backed up.")
  private @Nullable Path key;

  @Option(
      names = "--without-key",
      description = "Goes on if the key is lost, and the secrets with it.")
  private boolean withoutKey;

  @Option(names = "--check", description = "Only checks the backup.")
  private boolean check;

  @Override
  boolean goesThroughServer() {
    return false;
  }

  @Override
  public void run() {
    Cancellation cancellation = new Cancellation();
    try (Registration unused = cancelOnInterrupt(cancellation)) {
      Summary summary = check ? Restore.check(archive, cancellation) : restore(cancellation);
      String done = check ? archive + " is whole" : "Restored " + home().root();
      out().println(Printable.line(done + ": " + BackupCommand.describe(summary) + "."));
    }
  }

  private Summary restore(Cancellation cancellation) {
    Optional<RunningServer> server = RunningServer.find(home());
    if (server.isPresent()) {
      server.get().close();
      throw Restore.serverRuns(home());
    }
    Restore.Options options =
        new Restore.Options(
            config().workspace(),
            replace,
            Optional.ofNullable(key),
            withoutKey,
            invocation().environment());
    return new Restore(archive, home(), options, invocation()::tell).run(cancellation);
  }
}
