package dev.tarn.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.display.Figures;
import dev.tarn.cli.display.Printable;
import dev.tarn.cli.display.Table;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.inspect.ColumnProfile;
import dev.tarn.lake.inspect.ShownValues;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lake", description = "Lists, copies, deletes and looks into the lake's files.")
final class LakeCommand extends Subcommand {
  private static final String JSON = "Prints JSON, an object a line.";
  private static final String DRY_RUN = "Only says what it would do.";
  private static final int MOST_SHOWN = 100_000;

  @Command(description = "Lists a folder, or the accounts.")
  void ls(
      @Parameters(paramLabel = "PATH", arity = "0..1", description = LakePlaces.HELP)
          @Nullable String path,
      @Option(
              names = {"-r", "--recursive"},
              description = "Lists every file below.")
          boolean recursive,
      @Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      Lake lake = wiring.lake();
      if (path == null) {
        lake.accounts()
            .forEach(
                name ->
                    out()
                        .println(
                            json
                                ? Json.write(Json.object().put("name", name))
                                : Printable.line(name)));
        return;
      }
      LakeEntry top = existing(new LakePlaces(lake).inLake(path), lake);
      Table table = new Table(3);
      for (LakeEntry entry :
          !top.isFolder()
              ? List.of(top)
              : recursive ? lake.walk(top.path(), folder -> true) : lake.list(top.path())) {
        String name = top.isFolder() ? entry.path().relativeTo(top.path()) : entry.path().name();
        if (json) {
          out()
              .println(
                  Json.write(
                      Json.object()
                          .put("name", name)
                          .put("isFolder", entry.isFolder())
                          .put("size", entry.size())
                          .put("modified", entry.modified().toString())));
        } else {
          table.add(
              Figures.instant(entry.modified()),
              entry.isFolder() ? "" : Figures.count(entry.size()),
              entry.isFolder() ? name + "/" : name);
        }
      }
      table.lines().forEach(out()::println);
    }
  }

  @Command(description = "Copies a file, or a folder's contents, into, out of or within the lake.")
  void cp(
      @Parameters(
              paramLabel = "FROM",
              description = "In the lake, or on this machine if it starts with . or /.")
          String from,
      @Parameters(paramLabel = "TO", description = "The same. A closing / makes it a folder.")
          String to) {
    try (Wiring wiring = open()) {
      wiring.home().create();
      Lake lake = wiring.lake();
      int copied =
          new LakeCopy(lake, existing(new LakePlaces(lake).readable(from, directory()), lake))
              .to(to, directory());
      out().println("Copied " + Figures.count(copied, "file") + ".");
    }
  }

  @Command(description = "Deletes a file, or with -r a folder.")
  void rm(
      @Parameters(paramLabel = "PATH", description = LakePlaces.HELP) String path,
      @Option(
              names = {"-r", "--recursive"},
              description = "Deletes a folder and all in it.")
          boolean recursive) {
    try (Wiring wiring = open()) {
      Lake lake = wiring.lake();
      LakeEntry top = existing(new LakePlaces(lake).inLake(path), lake);
      if (top.isFolder() && !recursive) {
        throw TarnException.configuration(top.path() + " is a folder.")
            .withRemedy("Give -r to delete all that is in it.");
      }
      lake.deleteTree(top);
      out().println("Deleted " + top.path() + ".");
    }
  }

  @Command(description = "Lists the snapshots and earlier versions that are kept of a file.")
  void versions(
      @Parameters(paramLabel = "PATH", description = LakePlaces.HELP) String path,
      @Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      new LakeHistory(wiring.lake(), out()).versions(path, json);
    }
  }

  @Command(description = "Brings back an earlier version of a file, or a folder as it once was.")
  void restore(
      @Parameters(paramLabel = "PATH", description = LakePlaces.HELP) String path,
      @Option(
              names = "--id",
              paramLabel = "ID",
              description = "From `tarn lake versions`. Default: the latest.")
          @Nullable String id,
      @Option(
              names = "--at",
              paramLabel = "INSTANT",
              description = "Restores all at or below PATH to that time.")
          @Nullable String at,
      @Option(names = "--dry-run", description = DRY_RUN) boolean dryRun) {
    if (id != null && at != null) {
      throw TarnException.configuration("Give --id or --at, not both.");
    }
    try (Wiring wiring = open()) {
      LakeHistory history = new LakeHistory(wiring.lake(), out());
      if (at == null) {
        history.restoreVersion(path, Optional.ofNullable(id), dryRun);
      } else {
        history.restoreTime(path, TarnCommand.instant(at, "--at"), dryRun);
      }
    }
  }

  @Command(description = "Applies the accounts' lifecycle policies now, as a server does hourly.")
  void lifecycle(@Option(names = "--dry-run", description = DRY_RUN) boolean dryRun) {
    try (Wiring wiring = open()) {
      new LakeHistory(wiring.lake(), out()).lifecycle(dryRun);
    }
  }

  @Command(description = "Shows the first rows of a file, a folder of files or a Delta table.")
  void head(
      @Parameters(paramLabel = "PATH", description = LakePlaces.HELP) String path,
      @Option(
              names = {"-n", "--rows"},
              paramLabel = "N",
              defaultValue = "10",
              description = "Default: 10.")
          int count,
      @Option(names = "--json", description = JSON) boolean json,
      @Mixin TableReading reading) {
    if (count < 0 || count > MOST_SHOWN) {
      throw TarnException.configuration(
          "--rows must be from 0 to " + Figures.count(MOST_SHOWN) + ".");
    }
    try (Wiring wiring = open()) {
      Plan plan =
          reading.read(
              path, directory(), ScanOptions.DEFAULT.withFineTimes().limitedTo(count), wiring);
      List<Column> columns =
          plan.outputs().stream().map(it -> new Column(it.name(), it.type())).toList();
      List<List<@Nullable Object>> rows = wiring.formats().rows(plan).toList();
      if (json) {
        rows.forEach(row -> out().println(Json.write(ShownValues.object(row, columns))));
        return;
      }
      Table table = new Table(columns.size());
      table.add(columns.stream().map(Column::name).toArray(String[]::new));
      rows.forEach(
          row ->
              table.add(
                  IntStream.range(0, columns.size())
                      .mapToObj(i -> ShownValues.text(row.get(i), columns.get(i).type()))
                      .toArray(String[]::new)));
      table.lines().forEach(out()::println);
    }
  }

  @Command(description = "Counts each column's nulls and distinct values, and finds its bounds.")
  void profile(
      @Parameters(paramLabel = "PATH", description = LakePlaces.HELP) String path,
      @Option(names = "--json", description = JSON) boolean json,
      @Mixin TableReading reading) {
    try (Wiring wiring = open()) {
      List<ColumnProfile> profiles =
          ColumnProfile.of(
              reading.read(path, directory(), ScanOptions.DEFAULT.withFineTimes(), wiring),
              wiring.formats());
      if (json) {
        profiles.forEach(profile -> out().println(Json.write(toJson(profile))));
        return;
      }
      Table table = new Table(7);
      table.add("COLUMN", "TYPE", "ROWS", "NULLS", "DISTINCT", "LEAST", "GREATEST");
      for (ColumnProfile it : profiles) {
        Type type = it.column().type();
        table.add(
            it.column().name(),
            ShownValues.type(type),
            Figures.count(it.rows()),
            Figures.count(it.nulls()),
            Figures.count(it.distinct()),
            ShownValues.text(it.least(), type),
            ShownValues.text(it.greatest(), type));
      }
      table.lines().forEach(out()::println);
    }
  }

  private static ObjectNode toJson(ColumnProfile profile) {
    Type type = profile.column().type();
    ObjectNode json =
        Json.object()
            .put("column", profile.column().name())
            .put("type", ShownValues.type(type))
            .put("rows", profile.rows())
            .put("nulls", profile.nulls())
            .put("distinct", profile.distinct());
    json.set("least", ShownValues.json(profile.least(), type));
    return json.set("greatest", ShownValues.json(profile.greatest(), type));
  }

  private static LakeEntry existing(LakePath path, Lake lake) {
    return lake.stat(path)
        .orElseThrow(() -> TarnException.failed("There is nothing at " + path + "."));
  }
}
