package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cli.display.Printable;
import dev.tarn.cli.display.Screen;
import dev.tarn.cli.relay.RunningServer;
import dev.tarn.cli.sql.TerminalKeyboard;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** The program's entry point. */
public final class Main {
  static final int WORKED = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] arguments) {
    // Azure's own. Libraries spell numbers in the default locale, even in the names of files.
    Locale.setDefault(Locale.US);
    Invocation invocation =
        new Invocation(
            System.in,
            new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
            new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            System.getenv(),
            Screen.of(System.getProperty("tarn.screen", ""), System.getenv()),
            () ->
                Optional.ofNullable(System.console()).map(console -> TerminalKeyboard.ofProcess()));
    System.exit(run(invocation, arguments));
  }

  /** Runs one command line, and gives its exit code. */
  public static int run(Invocation invocation, String... arguments) {
    return run(invocation, new OwnProcess(), arguments);
  }

  static int run(Invocation invocation, Site site, String... arguments) {
    TarnCommand tarn = new TarnCommand(invocation, site);
    try {
      int code =
          tarn.parserFor(List.of(arguments))
              .setOut(invocation.out())
              .setErr(invocation.err())
              // Expressions and secrets may start with '@'.
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .registerConverter(Path.class, site.directory()::resolve)
              .setExecutionStrategy(parsed -> execute(parsed, tarn, site))
              .setParameterExceptionHandler((fault, given) -> reportUsage(fault, invocation.err()))
              .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, tarn))
              .execute(arguments);
      // A result that could not be written, as to a full disk, must not pass for success.
      return invocation.out().checkError() ? Math.max(code, FAILED) : code;
    } catch (OutOfMemoryError e) {
      invocation
          .err()
          .println("error: Java ran out of memory. Give it more, as in TARN_OPTS=-Xmx8g.");
      return FAILED;
    } finally {
      invocation.out().flush();
      invocation.err().flush();
    }
  }

  private static int execute(ParseResult parsed, TarnCommand tarn, Site site) {
    try {
      tarn.readEngineFor(words(parsed));
      Optional<RunningServer> server =
          site instanceof OwnProcess && goesThroughServer(parsed)
              ? RunningServer.find(tarn.home())
              : Optional.empty();
      if (server.isPresent()) {
        return relay(parsed.originalArgs(), server.get(), tarn.invocation());
      }
      if (parsed.asCommandLineList().stream().noneMatch(Main::onlyDescribes)) {
        tarn.admit(words(parsed));
      }
    } catch (TarnException failure) {
      return report(failure, tarn);
    }
    return new RunLast().execute(parsed);
  }

  private static boolean onlyDescribes(CommandLine command) {
    return command.isUsageHelpRequested() || command.isVersionHelpRequested();
  }

  private static String words(ParseResult parsed) {
    return parsed.asCommandLineList().stream()
        .skip(1)
        .map(CommandLine::getCommandName)
        .collect(Collectors.joining(" "));
  }

  private static boolean goesThroughServer(ParseResult parsed) {
    return parsed.hasSubcommand()
        && parsed.subcommand().commandSpec().userObject() instanceof Subcommand command
        && command.goesThroughServer();
  }

  private static int relay(List<String> arguments, RunningServer server, Invocation invocation) {
    Cancellation interruption = new Cancellation();
    try (server;
        CancelOnSignal unused = new CancelOnSignal(interruption)) {
      return server.run(arguments, invocation, interruption);
    }
  }

  private static int reportUsage(ParameterException fault, PrintWriter err) {
    err.println(Printable.text("error: " + fault.getMessage()));
    UnmatchedArgumentException.printSuggestions(fault, err);
    err.println("See `" + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    return BAD_USAGE;
  }

  private static int report(Exception failure, TarnCommand tarn) {
    String message =
        failure instanceof TarnException
            ? String.valueOf(failure.getMessage())
            : describeBug(failure, tarn.invocation());
    tarn.invocation().err().println("error: " + Printable.text(tarn.redactor().redact(message)));
    return failure instanceof TarnException known
            && known.kind() == TarnException.Kind.CONFIGURATION
        ? BAD_USAGE
        : FAILED;
  }

  private static String describeBug(Exception bug, Invocation invocation) {
    if (!invocation.environment().containsKey("TARN_DEBUG")) {
      return "Tarn has a bug: " + bug + ". Set TARN_DEBUG=1 to see where.";
    }
    StringWriter trace = new StringWriter();
    bug.printStackTrace(new PrintWriter(trace));
    return "Tarn has a bug: " + trace;
  }
}
