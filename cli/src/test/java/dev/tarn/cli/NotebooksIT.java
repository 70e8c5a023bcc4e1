package dev.tarn.cli;

import static dev.tarn.cli.SparkWorkspace.activity;
import static dev.tarn.cli.SparkWorkspace.notebookActivity;
import static dev.tarn.cli.SparkWorkspace.printed;
import static dev.tarn.cli.SparkWorkspace.reference;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Spark and PySpark, behind one server, so that the tests share a warm process. */
class NotebooksIT {
  private static final String LAKE = "abfss://data@shop.dfs.core.windows.net";

  @TempDir static Path folder;
  private static Shell shell;
  private static SparkWorkspace workspace;
  private static TestServer server;

  @BeforeAll
  static void start() throws Exception {
    AddOns.standard().install(AddOn.SPARK);
    shell = new Shell(folder);
    workspace = new SparkWorkspace(shell);
    shell.write("landing/in.csv", "id,name\n1,Ann\n2,Bo\n");
    zip("rates-1.0-py3-none-any.whl", "rates/__init__.py", "VAT = 20".getBytes(UTF_8));
    shell.write(
        "tarn.yaml",
        """
        hubs: { Trips: {} }
        remoteLakes: { far: { url: "http://127.0.0.1:1/far", key: a2V5 } }
        mounts:
          abfss://landing@shop: ./landing
          abfss://code@shop: ./code
        spark:
          python: %s
          storage: abfss://data@shop.dfs.core.windows.net
          settings: { spark.shop.region: north }
          libraries: [rates-1.0-py3-none-any.whl]
          databricks: { /Shared/etl: ./dbx }
          mounts: { /mnt/landing: "abfss://landing@shop" }
        """
            .formatted(python()));
    workspace.linkedService(
        "ls_shop", "AzureBlobFS", "'url': 'https://shop.dfs.core.windows.net/'");
    shell.pipeline("One", Shell.setNote("Note", "x"));
    shell.piping("hunter2-swordfish", "secret", "set", "db-password");
    server = new TestServer(shell);
  }

  @AfterAll
  static void stopAndLeaveNothingRunning() throws Exception {
    server.close();
    assertThat(ProcessHandle.current().descendants().map(it -> it.info().commandLine().orElse("")))
        .noneMatch(line -> line.contains("notebooks/driver") || line.contains("tarn_notebook"));
  }

  /** The one that .ci/run installs, unless PYSPARK_PYTHON names another. */
  static String python() {
    return System.getenv()
        .getOrDefault(
            "PYSPARK_PYTHON", System.getProperty("user.home") + "/.cache/tarn-pyspark/bin/python");
  }

  @Test
  void aSynapseNotebookTakesParametersRunsOthersAndExits() {
    workspace.synapse(
        "shared", "python", "#parameters\nfactor = 1", "def scaled(n): return n * factor");
    workspace.synapse(
        "child",
        "python",
        "#parameters\nadd = 0",
        "mssparkutils.notebook.exit(spark.table('people').count() + add)");
    workspace.synapse("slow", "python", "import time; time.sleep(600)");
    workspace.synapse(
        "load",
        "python",
        "#parameters\nday = 'none'\nlimit = 0\ndry = True",
        "%run /utils/shared {\"factor\": 3}",
        """
        from notebookutils import mssparkutils
        import rates
        people = spark.read.csv('abfss://landing@shop.dfs.core.windows.net/in.csv', header=True)
        people.createOrReplaceTempView('people')
        print(day, scaled(limit), dry, spark.conf.get('spark.shop.region'), spark.conf.get('spark.own'))
        print(sc.parallelize([1]).map(lambda n: __import__('rates').VAT + n).collect())
        print(mssparkutils.credentials.getSecret('any', 'db-password'))
        mssparkutils.credentials.putSecret('any', 'made', 'User=ann;Password=' + 'lock' * 3 + ';')
        print(mssparkutils.credentials.getSecret('any', 'made').split(';'))
        assert sc._jvm.org.apache.spark.ml.feature.Tokenizer().uid().startswith('tok_')
        print(mssparkutils.credentials.getFullConnectionString('ls_shop'), mssparkutils.runtime.context['isForPipeline'])
        """,
        "%%sql\n-- not; a statement\nSELECT name, CAST(name AS INT) n, 1 / 0 z FROM people ORDER BY 1;",
        """
        done = mssparkutils.notebook.runMultiple({'activities': [
          {'name': 'b', 'path': 'child', 'dependencies': ['a']}, {'name': 'a', 'path': 'child', 'args': {'add': 5}}]})
        try:
          mssparkutils.notebook.runMultiple({'activities': [{'name': 's', 'path': 'slow', 'timeoutPerCellInSeconds': 1}]})
        except Exception as e:
          print('timed out after 1' in str(e))
        mssparkutils.notebook.exit(done['a']['exitVal'] + done['b']['exitVal'])
        """,
        "print('not reached')");
    JsonNode output =
        workspace.output(
            notebookActivity(
                "load",
                """
                , 'conf': {'spark.own': 'mine', 'spark.executor.memory': '56g'}, 'numExecutors': null, 'parameters': {
                  'day': {'value': {'value': '@concat(`0`, `7`)', 'type': 'Expression'}, 'type': 'string'},
                  'limit': {'value': '4', 'type': 'int'}, 'dry': {'value': 'false', 'type': 'bool'}}"""));
    assertThat(output.at("/status/Output/result/exitValue").asText()).isEqualTo("72");
    assertThat(printed(output))
        .isEqualTo(
            "07 12 False north mine\n[21]\n**********\n['User=ann', 'Password=**********', '']\nurl=https://shop.dfs.core.windows.net/; True\nTrue\n");
    assertThat(output.findValue("rows").toString())
        .isEqualTo("[[\"Ann\",null,null],[\"Bo\",null,null]]");
    assertThat(Path.of(output.path("log").asText()))
        .content()
        .contains("**********")
        .doesNotContain("hunter2");
  }

  @Test
  void filesAreReachedByUrlByMountAndByPythonsOwnFunctions() {
    workspace.synapse(
        "files",
        "python",
        """
        import sys
        fs = mssparkutils.fs
        fs.put('/f/a b.txt', 'one'); fs.append('/f/a b.txt', ' two'); fs.cp('/f', '/g', True); fs.mv('/g/a b.txt', '/h/c.txt', True)
        print([(f.path, f.size) for f in fs.ls('/h')], fs.head('wasbs://data@shop.blob.core.windows.net/h/c.txt'), fs.ls('/g'))
        fs.mount('abfss://data@shop.dfs.core.windows.net/h', '/m', {'linkedService': 'ls_shop'})
        job = mssparkutils.env.getJobId()
        print(open(f'/synfs/{job}/m/c.txt').read(), spark.read.text(f'synfs:/{job}/m').count(), fs.rm('/f', True), fs.exists('/f'))
        uri = sc._jvm.java.net.URI('socket://db.invalid:1433')
        for refused, why in [
            (lambda: fs.rm('abfss://landing@shop/in.csv'), 'read-only mount'), (lambda: fs.put('/h/c.txt', ''), 'already exists'),
            (lambda: spark.range(1).write.csv('abfss://data@far.dfs.core.windows.net/x'), "remote lake 'far'"),
            (lambda: fs.cp('/h/c.txt', 'wasbs://data@shop/h'), 'inside it'),
            (lambda: sys.audit('socket.getaddrinfo', 'db.invalid'), 'allowHosts: [db.invalid]'),
            (lambda: sc._jvm.java.net.ProxySelector.getDefault().select(uri), 'allowHosts: [db.invalid]')]:
          try:
            refused()
          except Exception as e:
            print(why in str(e))
        """);
    assertThat(printed(workspace.output(notebookActivity("files", ""))))
        .isEqualTo(
            "[('"
                + LAKE
                + "/h/c.txt', 7)] one two []\none two 1 True False\n"
                + "True\n".repeat(6));
    assertThat(folder.resolve(".tarn/lake/shop/data/h/c.txt")).hasContent("one two");
  }

  @Test
  void savedTablesOutliveTheirJobAndServerlessSqlReadsThem() {
    workspace.synapse(
        "save",
        "python",
        """
        spark.sql('CREATE DATABASE sales')
        rows = spark.sql("SELECT * FROM VALUES (1, 'a/b', DATE'2025-03-01', 1.50), (2, NULL, DATE'2025-03-02', 2.25) t(id, zone, day, fare)")
        rows.write.saveAsTable('sales.plain')
        rows.write.partitionBy('zone', 'day').saveAsTable('sales.parted')
        rows.write.format('csv').option('header', True).saveAsTable('sales.typed')
        rows.select('id').write.format('delta').saveAsTable('sales.logged')
        spark.sql('CREATE TABLE sales.empty (id INT) USING parquet')
        spark.sql('CREATE VIEW sales.ids AS SELECT id FROM sales.parted')
        """);
    workspace.output(notebookActivity("save", ""));
    for (String table : List.of("plain", "parted", "typed")) {
      assertThat(sql("SELECT id, zone, day, fare FROM sales.dbo." + table + " ORDER BY id"))
          .isEqualToNormalizingNewlines(
              "id,zone,day,fare\n1,a/b,2025-03-01,1.50\n2,,2025-03-02,2.25\n");
    }
    assertThat(sql("SELECT COUNT(*) n FROM sales.dbo.empty"))
        .isEqualToNormalizingNewlines("n\n0\n");
    workspace.synapse(
        "change",
        "python",
        """
        print(spark.table('sales.ids').count(), spark.sql('SHOW PARTITIONS sales.parted').count())
        spark.sql('DROP TABLE sales.plain')
        spark.sql("SELECT 3 id, 'new' note").write.format('delta').mode('append').option('mergeSchema', True).saveAsTable('sales.logged')
        from delta.tables import DeltaTable
        DeltaTable.forName(spark, 'sales.logged').delete('id = 1')
        """,
        """
        stream = spark.readStream.option('skipChangeCommits', True).table('sales.logged')
        stream.writeStream.format('delta').option('checkpointLocation', '/check').trigger(availableNow=True).toTable('sales.copied').awaitTermination()
        """);
    assertThat(printed(workspace.output(notebookActivity("change", "")))).isEqualTo("2 2\n");
    assertThat(sql("SELECT * FROM sales.dbo.copied ORDER BY id"))
        .isEqualToNormalizingNewlines("id,note\n2,\n3,new\n");
    assertThat(sql("SELECT MAX(note) m FROM sales.dbo.logged")).contains("new");
    assertThat(sql("SELECT * FROM sales.dbo.plain")).contains("Invalid object name");
  }

  @Test
  void aDatabricksNotebookHasWidgetsMountsAndScalaCells() {
    workspace.databricks("dbx/lib/names", "greeting = 'hello ' + dbutils.widgets.get('who')");
    shell.write("dbx/beside.py", "ANSWER = 42");
    workspace.databricks(
        "dbx/main",
        "%md\n# Prose",
        "dbutils.widgets.text('id', '1')\ndbutils.widgets.text('other', 'kept')",
        "%run ./lib/names $who=\"you\" $id=\"9\"",
        """
        import os
        assert os.environ['PASSWORD'] == dbutils.secrets.get('any', 'db-password') and spark.conf.get('stage') == 'test'
        dbutils.fs.unmount('/mnt/landing'); dbutils.fs.mount('abfss://other@shop', '/mnt/landing')
        dbutils.fs.mount(source='abfss://data@shop/kept', mount_point='/mnt/kept', extra_configs={})
        dbutils.fs.put('/mnt/kept/k.txt', 'mounted');""",
        "import beside\nprint(greeting, dbutils.widgets.get('other'), beside.ANSWER, [f.name for f in dbutils.fs.ls('/mnt')])\n"
            + "spark.read.csv('/mnt/landing', header=True).createOrReplaceTempView('people')",
        "%sql\nSELECT name, '${other}' o FROM people WHERE id = :id",
        """
        %scala

        // A comment; then a class, and a use of it.
        case class Person(id: String, name: String)
        val id = dbutils.widgets.get(name = "id")
        val name = spark.table("people").as[Person]
          .filter(_.id == id).map(_.name).first()
        dbutils.notebook.exit(s\"""{"name": "$name"}\""")""");
    workspace.linkedService(
        "ls_bricks",
        "AzureDatabricks",
        """
        'newClusterSparkEnvVars': {'PASSWORD': '{{secrets/any/db-password}}'},
        'newClusterSparkConf': {'stage': 'test', 'fs.azure.account.key': '{{secrets/any/unset}}'}""");
    JsonNode output =
        workspace.output(
            activity(
                    "DatabricksNotebook",
                    "'notebookPath': '/Shared/etl/main', 'baseParameters': {'id': '2'}")
                .replaceFirst("\\{", "{'linkedServiceName': " + reference("ls_bricks") + ", "));
    assertThat(folder.resolve(".tarn/lake/shop/data/kept/k.txt")).hasContent("mounted");
    assertThat(folder.resolve(".tarn/spark/mounts.json")).content().contains("/mnt/kept");
    assertThat(output.at("/runOutput/name").asText()).isEqualTo("Bo");
    assertThat(printed(output)).startsWith("hello you kept 42 ['kept/', 'landing/']\n");
    assertThat(output.findValue("rows").toString()).isEqualTo("[[\"Bo\",\"kept\"]]");
  }

  @Test
  void aFailedCellGivesItsNumberTracebackAndLog() {
    workspace.synapse(
        "broken",
        "python",
        "print('fine')",
        "def f():\n  raise ValueError(mssparkutils.credentials.getSecret('v', 'db-password'))\nf()");
    JsonNode result = workspace.run(notebookActivity("broken", ""));
    assertThat(result.at("/error/errorCode").asText()).isEqualTo("6002");
    assertThat(result.at("/error/message").asText())
        .contains(
            "Cell 2 of notebook 'broken' failed: ValueError: **********",
            "File \"<cell 2 of broken>\", line 2, in f",
            "The log is " + result.at("/output/log").asText())
        .doesNotContain("tarn_notebook");
    assertThat(result.at("/output/cells").findValuesAsText("status"))
        .containsExactly("Succeeded", "Failed");
  }

  @Test
  void theNextJobHasTheSameProcessAndNoneOfTheStateAndFailsWithItsStream() throws Exception {
    String look =
        "print(sc._jvm.java.lang.ProcessHandle.current().pid(), 'mine' in globals(), spark.catalog.tableExists('global_temp.v'), spark.conf.get('spark.x', None), sc._jvm.java.util.TimeZone.getDefault().getID())";
    workspace.synapse(
        "first",
        "python",
        look,
        "mine = 1\nspark.conf.set('spark.x', 'y')\nspark.range(1).createGlobalTempView('v')",
        """
        java = sc._jvm.java
        java.util.TimeZone.setDefault(java.util.TimeZone.getTimeZone('Asia/Tokyo'))
        mssparkutils.notebook.exit(java.lang.Runtime.getRuntime().exec('sleep 600').pid())""");
    workspace.databricks(
        "dbx/second",
        look,
        """
        rows = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 1).load()
        query = rows.selectExpr("raise_error('bad row')").writeStream.format('noop').start()
        while spark.streams.active: __import__('time').sleep(0.1)""");
    JsonNode first = shell.tarn("notebook", "run", "first", "--json").json();
    assertThat(printed(first)).endsWith(" False False None UTC\n");
    SparkEndingCases.awaitEnd(first.path("exitValue").asText());
    Outcome second = shell.tarn("notebook", "run", "/Shared/etl/second");
    assertThat(second.out()).isEqualTo(printed(first));
    assertThat(second.err()).contains("The job failed", "bad row");
  }

  @Test
  void programsAndHiveScriptsRun() throws Exception {
    shell.write("code/job/pyFiles/part.py", "WORD = 'spark'");
    shell.write(
        "code/job/main.py",
        """
        import sys, part
        from pyspark import SparkContext
        from pyspark.sql import SparkSession
        sc = SparkContext(appName='own')
        spark = SparkSession.builder.enableHiveSupport().getOrCreate()
        print(part.WORD, sys.argv[1:], sc.parallelize([1]).map(lambda n: part.WORD * n).first(), spark.sql('SHOW DATABASES').count() > 0)
        spark.stop()
        """);
    String storage = reference("ls_shop");
    assertThat(
            printed(
                workspace.output(
                    activity(
                        "HDInsightSpark",
                        "'rootPath': 'code/job', 'entryFilePath': 'main.py', 'arguments': ['a b'], 'sparkJobLinkedService': "
                            + storage))))
        .isEqualTo("spark ['a b'] spark True\n");

    shell.write(
        "code/query.hql",
        """
        CREATE EXTERNAL TABLE guests (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
        STORED AS TEXTFILE LOCATION '${hiveconf:source}' TBLPROPERTIES ('skip.header.line.count' = '1');
        INSERT OVERWRITE DIRECTORY 'wasb:///hive' ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' SELECT SUM(id), MAX(name) FROM guests;
        """);
    workspace.output(
        activity(
            "HDInsightHive",
            "'scriptPath': 'code/query.hql', 'defines': {'source': 'wasb://landing@shop/'}, 'scriptLinkedService': "
                + storage));
    try (Stream<Path> files = Files.list(folder.resolve(".tarn/lake/shop/data/hive"))) {
      assertThat(files.filter(it -> it.toString().endsWith(".csv")).findAny().orElseThrow())
          .hasContent("3|Bo");
    }

    shell.write(
        "Hello.java",
        """
        public class Hello {
          public static void main(String[] words) {
            var spark = org.apache.spark.sql.SparkSession.builder().enableHiveSupport().getOrCreate();
            System.out.println(spark.table("guests").count() + " " + words[0]);
          }
        }""");
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            null,
            "-proc:none",
            "-cp",
            sparkJars(),
            folder.resolve("Hello.java").toString());
    zip("code/hello.jar", "Hello.class", Files.readAllBytes(folder.resolve("Hello.class")));
    workspace.json(
        "sparkJobDefinition/hello.json",
        "{'name': 'hello', 'properties': {'jobProperties': {'file': 'abfss://code@shop/hello.jar', 'className': 'Hello', 'args': ['own']}}}");
    assertThat(
            printed(
                workspace.output(
                    activity(
                        "SparkJob", "'sparkJob': {'referenceName': 'hello'}, 'args': ['given']"))))
        .isEqualTo("2 given\n");
    assertThat(
            printed(
                workspace.output(
                    activity(
                        "DatabricksSparkJar",
                        "'mainClassName': 'Hello', 'parameters': ['dbx'], 'libraries': [{'jar': 'abfss://code@shop/hello.jar'}]"))))
        .isEqualTo("2 dbx\n");

    shell.write("dbx/task.py", "import sys\nprint(spark.version[0], sys.argv[1])\nsys.exit(3)");
    JsonNode failed =
        workspace.run(
            activity(
                "DatabricksSparkPython",
                "'pythonFile': '/Workspace/Shared/etl/task.py', 'parameters': ['p']"));
    assertThat(printed(failed.path("output"))).isEqualTo("4 p\n");
    assertThat(failed.at("/error/message").asText())
        .contains("The program task.py failed: SystemExit: 3");
  }

  @Test
  void streamsReadAndWriteHubsUnderTheirNamesInAzure() {
    workspace.synapse(
        "hubs",
        "python",
        """
        kafka = {'kafka.bootstrap.servers': 'cabs.servicebus.windows.net:9093', 'kafka.sasl.jaas.config': 'of production'}
        spark.sql("SELECT 'k' key, 'one' value").write.format('kafka').options(topic='Trips', **kafka).save()
        connection = 'Endpoint=sb://cabs.servicebus.windows.net/;SharedAccessKeyName=a;SharedAccessKey=b;EntityPath=Trips'
        options = {'eventhubs.connectionString': sc._jvm.org.apache.spark.eventhubs.EventHubsUtils.encrypt(connection),
                   'eventhubs.startingPosition': '{"offset": "-1", "seqNo": -1, "enqueuedTime": null}'}
        events = spark.readStream.format('eventhubs').options(**options).load()
        (events.selectExpr("concat(CAST(body AS STRING), partitionKey, sequenceNumber) value").writeStream.format('kafka')
          .options(topic='Trips', checkpointLocation='/hub-check', **kafka).trigger(availableNow=True).start().awaitTermination())
        """);
    workspace.output(notebookActivity("hubs", ""));
    assertThat(shell.tarn("hub", "tail", "trips", "--exit").out()).contains("onek0");
  }

  @Test
  void theExamplesNotebookSavesATableOfItsTrips() {
    Path cabs = Path.of("../examples/cabs").toAbsolutePath();
    new Shell(cabs).tarn("run", "IngestLanding", "--home", folder.resolve("cabs").toString());
    shell.write("tarn.cabs.yaml", "mounts: { 'abfss://raw@cabslake': cabs/lake/cabslake/raw }");
    String notebook = cabs.resolve("notebook/ZoneFares.json").toString();
    Outcome run =
        shell.tarn("notebook", "run", notebook, "-p", "least_trips:int=1", "--env", "cabs");
    assertThat(run.out()).as(run.err()).contains("pickup_zone", "Terminal 1", "Exit value: ");
    assertThat(sql("SELECT SUM(trips) FROM reports.dbo.zone_fares")).contains("58");
  }

  @Test
  void aScalaNotebookTakesParametersAndSaysWhatDoesNotCompile() {
    workspace.synapse(
        "typed", "scala", "#parameters\nval n = 1", "println(n + 1)\n# no comment\nprintln(0)");
    Outcome outcome = shell.tarn("notebook", "run", "typed", "-p", "n:int=41");
    assertThat(outcome.out()).endsWith("42\n");
    assertThat(outcome.err())
        .contains("Cell 2 of notebook 'typed' failed: It does not compile.", "# no comment");
  }

  @Test
  void magicsRunOrSayWhyNot() {
    workspace.databricks(
        "dbx/magics",
        "%%capture held\nprint('quiet')",
        "%pip install -q pyspark\n!echo shell\nprint(held.stdout, '''\n%kept''')",
        "%fs put /m.txt text",
        "dbutils.fs.help('mk'); mssparkutils.help()",
        "%pip install absent-package");
    Outcome outcome = shell.tarn("notebook", "run", "/Shared/etl/magics");
    assertThat(outcome.out()).startsWith("Using pyspark 4.1").contains("shell\nquiet\n \n%kept\n");
    assertThat(outcome.out()).contains("mkdirs\ncredentials, env, fs");
    assertThat(folder.resolve(".tarn/lake/dbfs/root/m.txt")).hasContent("text");
    assertThat(outcome.err()).contains("-m pip install absent-package");
  }

  @Test
  void aPythonWithoutPySparkGivesTheCommandThatAddsIt() throws Exception {
    new OutsidePrograms(folder).run(Map.of(), python(), "-m", "venv", "--without-pip", "bare");
    shell.write("tarn.bare.yaml", "spark: { python: bare/bin/python }");
    workspace.synapse("needs", "python", "1");
    Outcome outcome = shell.tarn("notebook", "run", "needs", "--env", "bare");
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains("has no PySpark", "pip install 'pyspark==4.1.*'");
  }

  @Nested
  class Endings extends SparkEndingCases {
    Endings() {
      super(shell, workspace);
    }
  }

  private static String sparkJars() throws IOException {
    try (Stream<Path> jars = Files.list(AddOns.standard().folder(AddOn.SPARK).resolve("jars"))) {
      return jars.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
  }

  private static String sql(String query) {
    Outcome outcome = shell.tarn("sql", "--format", "csv", "-Q", query);
    return outcome.code() == 0 ? outcome.out() : outcome.err();
  }

  private static void zip(String file, String member, byte[] content) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(file)))) {
      zip.putNextEntry(new ZipEntry(member));
      zip.write(content);
    }
  }
}
