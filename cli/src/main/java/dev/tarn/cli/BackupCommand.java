package dev.tarn.cli;

import dev.tarn.backup.Backup;
import dev.tarn.backup.Summary;
import dev.tarn.cli.display.Figures;
import dev.tarn.cli.display.Printable;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Mount;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.VaultKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Writes the whole home to one file, while work goes on.")
final class BackupCommand extends Subcommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "The archive, a tar file outside the home.")
  private Path archive = Path.of("");

  @Option(
      names = "--with-keys",
      description = "Adds the vault's key and the server's token and certificate, unencrypted.")
  private boolean withKeys;

  @Option(names = "--replace", description = "Replaces the file if it exists.")
  private boolean replace;

  @Override
  public void run() {
    requireUsable();
    Cancellation cancellation = new Cancellation();
    try (Registration unused = cancelOnInterrupt(cancellation);
        Backup backup = new Backup(heldHome(), withKeys, cancellation)) {
      Optional<String> keyPrint;
      // With no server, other commands get the databases back before the long copy.
      try (Wiring wiring = open()) {
        backup.take(wiring.stores().databases());
        keyPrint = wiring.vault().keyPrint();
      }
      Summary summary = backup.writeTo(archive, config().workspace(), keyPrint);
      out()
          .println(
              Printable.line(
                  "Wrote %s: %s. Writers waited %s."
                      .formatted(archive, describe(summary), Figures.duration(backup.held()))));
      tellWhatIsLeftOut(backup, summary);
    }
  }

  /** A server may know the home by another path, and its locks go by that one. */
  private Home heldHome() {
    try (Wiring wiring = open()) {
      return wiring.home();
    }
  }

  static String describe(Summary summary) {
    return "%s, %s, as of %s"
        .formatted(
            Figures.count(summary.files(), "file"),
            Figures.size(summary.bytes()),
            Figures.instant(summary.header().moment()));
  }

  private void requireUsable() {
    if (!Files.isDirectory(home().root())) {
      throw TarnException.configuration("There is no home at " + home().root() + ".")
          .withRemedy("Name the workspace with -w, or the home with --home.");
    }
    Path file = archive.toAbsolutePath().normalize();
    if (file.startsWith(home().root())) {
      throw TarnException.configuration(
          archive + " is inside the home, and would be lost with it.");
    }
    if (!Files.isDirectory(file.resolveSibling(""))) {
      throw TarnException.configuration("There is no folder " + file.getParent() + ".");
    }
    if (Files.exists(file) && !(replace && Files.isRegularFile(file))) {
      throw TarnException.configuration(archive + " exists.")
          .withRemedy(
              Files.isRegularFile(file)
                  ? "Add --replace, or name another file."
                  : "Name a file, such as home.tar.");
    }
  }

  private void tellWhatIsLeftOut(Backup backup, Summary summary) {
    if (summary.header().needsKey()) {
      invocation()
          .tell(
              "The key to its secrets is not in it. Keep %s, or %s if you set that, somewhere safe."
                  .formatted(home().root().resolve(VaultKey.FILE), VaultKey.VARIABLE));
    }
    config().mounts().stream()
        .filter(Mount::writable)
        .forEach(
            mount -> invocation().tell("Left out: the writable mount " + mount.folder() + "."));
    backup
        .skipped()
        .forEach(
            name ->
                invocation()
                    .tell(
                        "Left out: "
                            + name
                            + ", a link, a special file or a name that is not text."));
  }
}
