package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the manual's links, commands and examples to what there is. */
class ManualTest {
  private static List<ManualPage> pages;
  private static CommandSpec tarn;

  @BeforeAll
  static void read() throws IOException {
    pages = ManualPage.all();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Invocation invocation =
        new Invocation(
            InputStream.nullInputStream(),
            nowhere,
            nowhere,
            Map.of(),
            Optional.empty(),
            Optional::empty);
    tarn = new TarnCommand(invocation, new OwnProcess()).parserFor(List.of()).getCommandSpec();
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (ManualPage page : pages) {
      for (String link : page.relativeLinks()) {
        Path target = page.target(link);
        if (!Files.exists(target)
            || (link.contains("#")
                && !ManualPage.read(target).anchors().contains(link.replaceFirst(".*#", "")))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theIndexHasEveryPage() throws IOException {
    ManualPage index = ManualPage.read(ManualPage.DOCS.resolve("README.md"));

    assertThat(index.relativeLinks().stream().map(index::target))
        .as("the pages that docs/README.md links to")
        .containsAll(
            pages.stream()
                .map(ManualPage::file)
                .filter(file -> file.startsWith(ManualPage.DOCS) && !file.equals(index.file()))
                .toList());
  }

  @Test
  void everyCommandAndOptionThatIsShownIsReal() {
    List<String> unknown = new ArrayList<>();
    for (ManualPage page : pages) {
      for (String line : page.commandLines()) {
        Usage.of(line).unknown().forEach(word -> unknown.add(page + ": " + word + " in " + line));
      }
      // That page's options are those of bench/run.
      page.loneOptions().stream()
          .filter(unused -> !page.file().endsWith("performance.md"))
          .filter(option -> below(tarn).allMatch(command -> command.findOption(option) == null))
          .forEach(option -> unknown.add(page + ": " + option));
    }
    assertThat(unknown).isEmpty();
  }

  @Test
  void aMadeUpCommandOrOptionIsNoticed() {
    assertThat(Usage.of("runs list\\|purge").unknown()).containsExactly("purge");
    assertThat(Usage.of("-w here run Load [--json] --fast").unknown()).containsExactly("--fast");
  }

  @Test
  void theListOfCommandsHasThemAll() throws IOException {
    ManualPage page = ManualPage.read(ManualPage.DOCS.resolve("commands.md"));
    List<CommandSpec> listed =
        page.commandLines().stream().flatMap(line -> Usage.of(line).commands().stream()).toList();

    assertThat(
            below(tarn)
                .filter(command -> command.subcommands().isEmpty() && !listed.contains(command))
                .map(CommandSpec::qualifiedName))
        .as("the commands that docs/commands.md lacks")
        .isEmpty();
    assertThat(tarn.options()).allMatch(option -> isIn(page.text(), option));
  }

  @Test
  void everyOptionIsOnAPageThatShowsItsCommand() {
    List<String> missing = new ArrayList<>();
    for (CommandLine family : tarn.subcommands().values()) {
      String text =
          pages.stream()
              .map(ManualPage::text)
              .filter(page -> page.contains("tarn " + family.getCommandName()))
              .collect(Collectors.joining());
      for (CommandSpec command : below(family.getCommandSpec()).toList()) {
        command.options().stream()
            .filter(option -> tarn.findOption(option.longestName()) == null && !isIn(text, option))
            .forEach(option -> missing.add(command.qualifiedName() + " " + option.longestName()));
      }
    }
    assertThat(missing).isEmpty();
  }

  /** The parts of Tarn that have sections of their own read them only when they are used. */
  @Test
  void checkAcceptsEveryExampleOfTarnYaml(@TempDir Path workspace) {
    Shell shell = new Shell(workspace);
    for (String factory : List.of("adf", "modules/sales", "framework/synapse")) {
      new Shell(workspace.resolve(factory)).pipeline("p", Shell.setNote("Set", "x"));
    }
    shell.pipeline("p", Shell.setNote("Set", "x"));
    shell.write("policy.json", "{\"rules\": []}");
    for (String job : List.of("alerts", "fares")) {
      shell.write(
          job + "/asaproj.json", "{\"name\": \"%s\", \"startFile\": \"job.asaql\"}".formatted(job));
      shell.write(job + "/job.asaql", "SELECT * INTO o FROM i");
    }
    assertSoftly(
        softly -> {
          for (ManualPage page : pages) {
            for (String example : page.configurations()) {
              shell.write("tarn.yaml", example);
              Outcome outcome = shell.tarn("check");
              softly.assertThat(outcome.code()).as("%s: %s", page, outcome).isZero();
            }
          }
        });
  }

  private static boolean isIn(String text, OptionSpec option) {
    return Stream.of(option.names())
        .anyMatch(
            name ->
                Pattern.compile(name + "(?![\\w-])(?<=[ `\\[]" + name + ")").matcher(text).find());
  }

  private static Stream<CommandSpec> below(CommandSpec command) {
    return Stream.concat(
        Stream.of(command),
        command.subcommands().values().stream().flatMap(it -> below(it.getCommandSpec())));
  }

  /** The commands that a line names, of which {@code a|b} is two, and the words that Tarn lacks. */
  private record Usage(List<CommandSpec> commands, List<String> unknown) {
    static Usage of(String line) {
      List<CommandSpec> commands = List.of(tarn);
      List<String> unknown = new ArrayList<>();
      boolean isValue = false;
      for (String word : line.replaceAll("\"[^\"]*\"|[\\[\\]\\\\…]", "").split(" +", -1)) {
        CommandSpec parent = commands.get(0);
        if (word.matches("--?[a-zA-Z].*")) {
          if (commands.stream().allMatch(it -> it.findOption(word) == null)) {
            unknown.add(word);
          }
        } else if (!isValue && !parent.subcommands().isEmpty() && word.matches("[a-z|-]+")) {
          List<String> names = List.of(word.split("\\|"));
          names.stream().filter(it -> !parent.subcommands().containsKey(it)).forEach(unknown::add);
          if (unknown.isEmpty()) {
            commands =
                names.stream().map(it -> parent.subcommands().get(it).getCommandSpec()).toList();
          }
        }
        isValue = word.startsWith("-");
      }
      return new Usage(commands, unknown);
    }
  }
}
