package dev.tarn.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.display.Table;
import dev.tarn.cli.sql.OutputFormat;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.delimited.RowJoiner;
import dev.tarn.monitor.Monitor;
import dev.tarn.monitor.kql.Answer;
import dev.tarn.monitor.kql.value.KqlColumn;
import dev.tarn.monitor.table.Period;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "kql", description = "Queries the log tables with KQL.")
final class KqlCommand extends Subcommand implements Runnable {
  /** A table is printed in parts, each as wide as its own cells need. */
  private static final int ROWS_A_PART = 10_000;

  @Parameters(
      paramLabel = "QUERY",
      arity = "0..1",
      description = "Without one, the tables are listed.")
  private @Nullable String query;

  @Option(names = "-i", paramLabel = "FILE", description = "Reads the query from a file.")
  private @Nullable Path file;

  @Option(
      names = "--timespan",
      paramLabel = "SPAN",
      description = "Only rows of the last 12h, or of START/END.")
  private @Nullable String timespan;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private OutputFormat format = OutputFormat.TABLE;

  @Override
  public void run() {
    if (query != null && file != null) {
      throw TarnException.configuration("Give a query or -i, not both.");
    }
    String text = file == null ? query : PlainText.read(file, file.toString());
    Cancellation cancellation = new Cancellation();
    try (Wiring wiring = open();
        Registration unused = cancelOnInterrupt(cancellation)) {
      Monitor monitor = Monitoring.monitor(wiring);
      Period period =
          timespan == null ? Period.ALWAYS : Period.parse(timespan, wiring.clock().now());
      Monitor.Asking asking = new Monitor.Asking(actor(), period, cancellation);
      if (text == null) {
        monitor.withTables(asking, tables -> tables.names()).forEach(out()::println);
      } else {
        monitor.query(text, file == null ? "query" : file.toString(), asking, this::print);
      }
    }
  }

  private Answer print(Answer answer) {
    switch (format) {
      case TABLE -> printTable(answer);
      case CSV -> printCsv(answer);
      case JSON -> forEach(answer, row -> out().println(Json.write(object(answer, row))));
    }
    return answer;
  }

  private void printTable(Answer answer) {
    @Nullable Object[] row = answer.rows().next();
    do {
      Table table = new Table(answer.columns().size());
      table.add(answer.columns().stream().map(KqlColumn::name).toArray(String[]::new));
      for (int count = 0; row != null && count < ROWS_A_PART; count++) {
        table.add(cells(answer, row));
        row = answer.rows().next();
      }
      table.lines().forEach(out()::println);
    } while (row != null);
  }

  private void printCsv(Answer answer) {
    RowJoiner joiner =
        OutputFormat.csvJoiner(answer.columns().stream().map(KqlColumn::name).toList());
    out().write(joiner.header());
    forEach(
        answer,
        row ->
            out()
                .write(
                    joiner.row(
                        IntStream.range(0, row.length)
                            .mapToObj(i -> row[i] == null ? null : answer.text(row, i))
                            .toArray(String[]::new))));
  }

  private static void forEach(Answer answer, Consumer<@Nullable Object[]> action) {
    for (@Nullable Object[] row = answer.rows().next(); row != null; row = answer.rows().next()) {
      action.accept(row);
    }
  }

  private static String[] cells(Answer answer, @Nullable Object[] row) {
    return IntStream.range(0, row.length).mapToObj(i -> answer.text(row, i)).toArray(String[]::new);
  }

  private static ObjectNode object(Answer answer, @Nullable Object[] row) {
    ObjectNode object = Json.object();
    for (int i = 0; i < row.length; i++) {
      object.set(answer.columns().get(i).name(), answer.json(row, i));
    }
    return object;
  }
}
