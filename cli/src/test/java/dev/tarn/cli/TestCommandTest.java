package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tarn.core.document.SourceTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class TestCommandTest {
  private static final Path SHOP = Path.of("src/test/resources/shop");

  @TempDir Path workspace;
  private Shell shell;

  @BeforeEach
  void copyTheShop() throws IOException {
    PathUtils.copyDirectory(SHOP, workspace);
    shell = new Shell(workspace);
  }

  @Test
  void testsOfEachKindPassAndChangeNothingOfTheUsers() {
    Map<Path, String> before = SourceTree.versions(workspace);

    Outcome outcome = test("passing", "--coverage", "-j", "4");

    assertThat(outcome.out())
        .contains("16 passed, 0 failed")
        .contains("the case 'Nightly' of 'By trigger'", "the default case of 'By trigger'")
        .doesNotContain("Arrival")
        .contains("Not reached in Spin:\n  pipeline/Spin.json:1:18: the whole pipeline");
    assertThat(outcome.code()).isZero();
    assertThat(SourceTree.versions(workspace)).isEqualTo(before);
    assertThat(workspace.resolve(".tarn")).doesNotExist();
  }

  @Test
  void failuresSayWhatDiffersAndWhere() throws Exception {
    Path report = workspace.resolve("reports/junit.xml");

    Outcome outcome = test("failing", "--coverage", "--junit", report.toString());

    assertThat(outcome.out().replaceFirst(" in [\\d.]+ \\w+\\.\n$", "\n"))
        .isEqualTo(Files.readString(SHOP.resolve("failing/output.txt")));
    assertThat(outcome.code()).isEqualTo(2);
    Document xml =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                    "concat(/*/@tests, ' ', count(//failure), ' ', count(//error), //testcase[@name='rows'])",
                    xml))
        .startsWith("17 8 9")
        .contains("11 -> 10.00");
  }

  @Test
  void aFailureIsExitCode1AndAFileWithAFaultStopsNoOther() {
    assertThat(test("failing", "-k", "QUALITY").code()).isEqualTo(1);

    shell.write("passing/a.test.yaml", "test: []");
    Outcome outcome = test("passing", "-k", "retried");

    assertThat(outcome.out())
        .contains("Did you mean 'tests'?", "1 passed, 0 failed, 1 could not run");
    assertThat(outcome.code()).isEqualTo(2);
  }

  @Test
  void filesHaveTheTimeOfTheTestsClock() {
    String copy =
        """
       {'name': 'Take', 'type': 'Copy',
        'inputs': [{'referenceName': 'csv', 'parameters': {'c': 'in', 'f': 'a.csv'}}],
        'outputs': [{'referenceName': 'csv', 'parameters': {'c': 'out', 'f': 'a.csv'}}],
        'typeProperties': {'sink': {'type': 'DelimitedTextSink'},
         'source': {'type': 'DelimitedTextSource', 'storeSettings': {
          'type': 'AzureBlobFSReadSettings', 'wildcardFileName': '*.csv',
          'modifiedDatetimeStart': '@addDays(utcNow(), -1)', 'modifiedDatetimeEnd': '@utcNow()'}}}}""";
    String look =
        """
       {'name': 'Look', 'type': 'GetMetadata', 'typeProperties': {
        'dataset': {'referenceName': 'csv', 'parameters': {'c': 'out', 'f': 'a.csv'}},
        'fieldList': ['lastModified']}}""";
    shell.pipeline("Recent", copy + "," + Shell.after("Take", look));
    shell.write(
        "new/a.test.yaml",
        """
       tests:
         - name: only the new file is taken
           run: Recent
           given:
             now: 2020-03-01T06:00:00Z
             files:
               shop/in/new.csv: [{ Id: 1 }]
               shop/in/old.csv: { rows: [{ Id: 2 }], modified: 2020-02-01 }
           expect:
             files: { shop/out/a.csv: [{ Id: 1 }] }
             activities:
               Look: { output: { lastModified: "2020-03-01T06:00:00Z" } }
       """);

    assertThat(test("new").out()).contains("1 passed, 0 failed in");
  }

  @Test
  void anExpectationThatCouldNotFailDoesNotPass() {
    shell.write("new/none.csv", "Id\n");
    shell.write(
        "new/a.test.yaml", "tests: [{name: a, run: Load, expect: {activities: {Model: Skipped}}}]");
    shell.write(
        "new/b.test.yaml", "tests: [{name: b, run: Load, expect: {returnValue: {$contains: ''}}}]");
    shell.write(
        "new/c.test.yaml",
        "tests: [{name: c, run: Load, expect: {tables: {sales.dbo.Orders: {includes: none.csv}}}}]");

    shell.pipeline("Two", Shell.setNote("One", "x") + "," + Shell.setNote("Other", "y"));
    shell.write(
        "new/d.test.yaml",
        "tests: [{name: d, run: {pipeline: Two, activity: One}, expect: {activities: {Other: Skipped}}}]");
    shell.pipeline(
        "Ask",
        """
        {'name': 'Get', 'type': 'WebActivity', 'typeProperties': {'method': 'GET',
         'url': 'https://kv.vault.azure.net/secrets/key?api-version=7.0',
         'authentication': {'type': 'MSI', 'resource': 'https://vault.azure.net'}}}""");
    shell.write(
        "new/e.test.yaml",
        "tests: [{name: e, run: Ask, given: {secrets: {key: abcdef}}, expect: {requests: {'*': 0}}}]");

    assertThat(test("new").out())
        .contains(
            "'Other' does not run in a test of 'One'",
            "* was called once, not 0 times",
            "'Model' is not in the pipeline that is run",
            "'$contains' expects nothing",
            "'includes' names has no rows",
            "0 passed");
  }

  @Test
  void findingNoTestIsAnError() {
    assertThat(test("samples").err()).contains("There are no tests", "NAME.test.yaml");
    assertThat(test("passing", "-k", "no such name").code()).isEqualTo(2);
  }

  @Test
  void updateWritesExpectedFilesAndKeepsTheirChoiceOfColumns() {
    shell.write(
        "new/a.test.yaml",
        """
        tests:
          - name: saved
            run: Load
            expect:
              tables: { sales.dbo.Orders: expected/orders.csv }
              files: { shop/landing/orders.csv: { sameAs: expected/landed.txt } }
        """);
    Path orders = workspace.resolve("new/expected/orders.csv");
    assertThat(test("new").out()).contains("--update writes it", "0 passed");

    assertThat(test("new", "--update").code()).isZero();
    assertThat(orders).hasContent("Id,Customer,Total,Placed\n7,Sample,1.00,NULL");
    assertThat(test("new").code()).isZero();

    shell.write("new/expected/orders.csv", "\uFEFFid;total\r\n7;2\r\n");
    assertThat(test("new").out()).contains("2 -> 1.00");
    assertThat(test("new", "--update").code()).isZero();
    assertThat(orders).hasContent("Id,Total\n7,1.00");

    shell.write("samples/orders.csv", "Id\nnot a number\n");
    assertThat(test("new", "--update").code()).isEqualTo(1);
    assertThat(orders).hasContent("Id,Total\n7,1.00");
  }

  @Test
  void aTestReachesNoHostThatTarnYamlAllows() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          calls.incrementAndGet();
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    try {
      shell.pipeline(
          "Ping",
          "{'name': 'Get', 'type': 'WebActivity', 'typeProperties': {'method': 'GET', 'url': 'http://127.0.0.1:%d/'}}"
              .formatted(server.getAddress().getPort()));
      shell.write("new/a.test.yaml", "tests: [{name: a, run: Ping, expect: {status: Succeeded}}]");

      assertThat(test("new").out()).contains("The test has no reply for GET http://127.0.0.1");
      assertThat(calls).hasValue(0);
      assertThat(shell.tarn("run", "Ping").code()).isZero();
      assertThat(calls).hasValue(1);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void theHomeOfAFailedTestCanBeKept() throws IOException {
    String home =
        test("failing", "-k", "quality", "--keep")
            .out()
            .replaceFirst("(?s).*--home (\\S+).*", "$1");

    Outcome query =
        shell.tarn(
            "--home",
            home,
            "sql",
            "-d",
            "sales",
            "-Q",
            "SELECT SUM(Id) AS n FROM Orders",
            "--format",
            "csv");

    PathUtils.deleteDirectory(Path.of(home));
    assertThat(query.out()).contains("10");
  }

  @Test
  void theManualsExamplesPass() throws IOException {
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(tests:.*?)```")
            .matcher(Files.readString(Path.of("../docs/testing.md")))
            .results()
            .map(example -> example.group(1))
            .toList();
    examples.forEach(text -> shell.write("manual/" + examples.indexOf(text) + ".test.yaml", text));

    assertThat(test("manual").out()).contains("2 passed, 0 failed in");
  }

  @Test
  @Timeout(60)
  void watchingRunsAgainAfterEachChangeAndOutlivesABrokenOne() throws Exception {
    shell.pipeline("Note", Shell.setNote("Set", "old"));
    shell.write(
        "new/a.test.yaml", "tests: [{name: a, run: Note, expect: {variables: {note: new}}}]");
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    Invocation invocation =
        new Invocation(
            InputStream.nullInputStream(), out, out, Map.of(), Optional.empty(), Optional::empty);
    Thread watching =
        new Thread(
            () ->
                Main.run(
                    invocation,
                    "-w",
                    workspace.toString(),
                    "test",
                    workspace.resolve("new").toString(),
                    "--watch"));
    watching.start();
    try {
      TestServer.await(() -> text.toString().contains("0 passed, 1 failed"));
      shell.write("tarn.yaml", "mount: {}");
      TestServer.await(() -> text.toString().contains("Did you mean 'mounts'?"));
      shell.write("tarn.yaml", "");
      shell.pipeline("Note", Shell.setNote("Set it", "new"));
      TestServer.await(() -> text.toString().contains("1 passed, 0 failed"));
    } finally {
      watching.interrupt();
      watching.join();
    }
  }

  private Outcome test(String path, String... options) {
    return shell.tarn(
        Stream.concat(Stream.of("test", workspace.resolve(path).toString()), Stream.of(options))
            .toArray(String[]::new));
  }
}
