package dev.tarn.bench.dataflow;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.core.document.Documents;
import dev.tarn.dataflows.compile.Flow;
import dev.tarn.dataflows.compile.FlowCompiler;
import dev.tarn.dataflows.syntax.ScriptParser;
import dev.tarn.engine.duckdb.DuckDbEngine;
import dev.tarn.plan.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles a flow of 100 steps over 300 columns, and opens an engine, in one new process. */
public final class LongFlow {
  private static final int STEPS = 100;
  private static final int COLUMNS = 300;

  private LongFlow() {}

  static Result measure(Bench bench) throws IOException, InterruptedException {
    Path folder = bench.newFolder();
    Files.writeString(folder.resolve("script.json"), '"' + script().replace("\n", "\\n") + '"');
    bench.time(Bench.java(LongFlow.class, folder.toString()));
    double compile = least(folder.resolve("compile"));
    double open = least(folder.resolve("open"));
    return Result.atMost(
        "100 steps over 300 columns, compiling over opening the engine",
        compile / open,
        1,
        String.format(Locale.ROOT, "compiling %.2f s, opening %.2f s", compile, open));
  }

  /** Adds a line of seconds to each of the folder's two records. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    String script =
        Documents.readJson(Files.readAllBytes(folder.resolve("script.json")), "long")
            .toJson()
            .asText();
    long start = System.nanoTime();
    Flow flow = new Flow("long", ScriptParser.script(script, "long"), List.of(), Map.of());
    new FlowCompiler(flow, new DeclaredHost(), Instant.EPOCH).sink("written").stream().rows();
    note(folder.resolve("compile"), start);

    start = System.nanoTime();
    try (Engine engine = new DuckDbEngine(folder, Optional.empty())) {
      engine.openSession().close();
      note(folder.resolve("open"), start);
    }
  }

  private static void note(Path record, long start) throws IOException {
    double seconds = (System.nanoTime() - start) / 1e9;
    Files.writeString(record, seconds + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static double least(Path record) throws IOException {
    return Files.readAllLines(record).stream().mapToDouble(Double::parseDouble).min().orElseThrow();
  }

  private static String script() {
    StringBuilder script = new StringBuilder();
    script.append("source(output(").append(everyColumn("c%d as string")).append(")) ~> s1\n");
    for (int step = 2; step < STEPS; step++) {
      script.append("s%d %s ~> s%d\n".formatted(step - 1, step(step), step));
    }
    return script.append("s%d sink() ~> written\n".formatted(STEPS - 1)).toString();
  }

  private static String step(int number) {
    return switch (number % 20) {
      case 2 -> "derive(each(match(type == 'string'), $$ = trim($$)))";
      case 12 -> "select(mapColumn(" + everyColumn("c%d") + "))";
      case 7, 17 -> "select(mapColumn(each(match(true()))))";
      case 5, 10, 15 -> "filter(!isNull(c%1$d) && length(c%1$d) < 100)".formatted(number);
      default ->
          """
          derive(c%1$d = iif(isNull(c%2$d), upper(c%1$d), concat(c%1$d, '-', c%2$d)),
            c%3$d = toString(toDate(c%3$d, 'dd/MM/yyyy') + %1$d, 'yyyy-MM-dd'))"""
              .formatted(number, number + 1, number + STEPS);
    };
  }

  private static String everyColumn(String form) {
    return IntStream.range(0, COLUMNS).mapToObj(form::formatted).collect(Collectors.joining(", "));
  }
}
