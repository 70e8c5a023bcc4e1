package dev.tarn.bench.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Copies and looks up each format, on long files and on wide ones. */
final class FormatJobs {
  /** {@code name} is also the file's. */
  private record Format(String name, String type, String settings) {
    String dataset(Factory factory, Growth.Round round) throws IOException {
      return factory.files(name.replace('.', '_'), type, round.name + "/data/" + name, settings);
    }
  }

  private static final String HEADER = "`firstRowAsHeader`:true";
  private static final Format CSV = new Format("rows.csv", "DelimitedText", HEADER);
  private static final Format PARQUET = new Format("rows.parquet", "Parquet", "");
  private static final Format JSON = new Format("rows.json", "Json", "");
  private static final Format AVRO = new Format("rows.avro", "Avro", "");
  private static final Format ORC = new Format("rows.orc", "Orc", "");
  private static final Format GZIP =
      new Format("rows.csv.gz", "DelimitedText", HEADER + ",`compressionCodec`:`gzip`");
  private static final Format ZIP =
      new Format("rows.zip", "DelimitedText", HEADER + ",`compressionCodec`:`ZipDeflate`");
  private static final Format XML = new Format("rows.xml", "Xml", "");
  private static final Format EXCEL =
      new Format("rows.xlsx", "Excel", HEADER + ",`sheetName`:`Rows`");

  private FormatJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(20_000, "rows", round -> longFiles(round, client));
    growth.compare(5000, "rows", round -> markup(round, client));
    growth.compare(100, "columns", round -> wideFiles(round, client));
  }

  private static void longFiles(Growth.Round round, Client client) throws Exception {
    Inputs.write(file(CSV, round, client), Inputs.csv(round.size));
    for (Format format : List.of(JSON, AVRO, ORC, GZIP, ZIP)) {
      copy(CSV, format, "", round.size, round, client);
      copy(format, PARQUET, "", round.size, round, client);
    }
    for (Format format : List.of(CSV, PARQUET, JSON, AVRO, ORC)) {
      Factory factory = Factory.in(client.bench.newFolder());
      factory.pipeline(
          "Look",
          Factory.activity(
              "Look",
              "Lookup",
              "",
              "`source`:{`type`:`%sSource`},`dataset`:{`referenceName`:`%s`}"
                  .formatted(format.type, format.dataset(factory, round))));
      round.flat(
          "Lookup of the first row of " + format.name,
          () -> client.tarnIn(factory.folder(), "run", "Look", "--json").has("name 1"));
    }
    String path = Client.ACCOUNT + "/" + round.name + "/data/" + CSV.name;
    round.linear("lake head", () -> client.tarn("lake", "head", path).has("name 1"));
    round.linear("lake profile", () -> client.tarn("lake", "profile", path).has("city"));
    round.linear("Studio's rows", () -> client.studio("lake/rows?path=" + path).has("name 1"));
  }

  private static void markup(Growth.Round round, Client client) throws Exception {
    Inputs.write(
        file(XML, round, client),
        "<rows>"
            + Inputs.each(round.size, "\n", "<row><id>#</id><name>name #</name></row>")
            + "</rows>");
    String mapping =
        """
        ,`translator`:{`type`:`TabularTranslator`,`collectionReference`:`$.rows.row`,`mappings`:[
          {`source`:{`path`:`['id']`},`sink`:{`name`:`id`}},
          {`source`:{`path`:`['name']`},`sink`:{`name`:`name`}}]}""";
    copy(XML, PARQUET, mapping, round.size, round, client);
    writeWorkbook(file(EXCEL, round, client), round.size);
    copy(EXCEL, PARQUET, "", round.size, round, client);
  }

  private static void wideFiles(Growth.Round round, Client client) throws Exception {
    Inputs.write(file(CSV, round, client), Inputs.wideCsv(round.size));
    for (Format format : List.of(PARQUET, JSON, AVRO)) {
      copy(CSV, format, "", Inputs.WIDE_ROWS, round, client);
      copy(format, GZIP, "", Inputs.WIDE_ROWS, round, client);
    }
    Factory factory = Factory.in(client.bench.newFolder());
    factory.pipeline(
        "Load",
        Factory.copy(
            CSV.dataset(factory, round),
            factory.table(round.name),
            "`source`:{`type`:`DelimitedTextSource`},"
                + "`sink`:{`type`:`AzureSqlSink`,`tableOption`:`autoCreate`}"));
    round.once("Copy of rows.csv to a table", () -> client.tarnIn(factory.folder(), "run", "Load"));
    String path = Client.ACCOUNT + "/" + round.name + "/data/" + PARQUET.name;
    round.linear("lake profile", () -> client.tarn("lake", "profile", path).has("value 100"));
  }

  private static void copy(
      Format from, Format to, String settings, int rows, Growth.Round round, Client client)
      throws Exception {
    Factory factory = Factory.in(client.bench.newFolder());
    factory.pipeline(
        "Copy",
        Factory.copy(
            from.dataset(factory, round),
            to.dataset(factory, round),
            Factory.ends(from.type, to.type) + settings));
    round.linear(
        "Copy of " + from.name + " to " + to.name,
        () -> {
          Client.Answer run = client.tarnIn(factory.folder(), "run", "Copy", "--json");
          if (run.json().at("/activities/0/output/rowsCopied").asInt() != rows) {
            throw new IllegalStateException("Expected " + rows + " rows in " + run.text());
          }
        });
  }

  private static Path file(Format format, Growth.Round round, Client client) {
    return client.lake(round.name + "/data/" + format.name);
  }

  private static void writeWorkbook(Path file, int rows) throws IOException {
    String row =
        "<row r='#'><c r='A#' t='inlineStr'><is><t>name #</t></is></c><c r='B#'><v>#.5</v></c></row>";
    Map<String, String> parts =
        Map.of(
            "[Content_Types].xml",
            "<Types><Override PartName='/xl/workbook.xml' ContentType='application/"
                + "vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml'/></Types>",
            "xl/workbook.xml",
            "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/"
                + "relationships'><sheets><sheet name='Rows' r:id='a'/></sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
            "<Relationships><Relationship Id='a' Target='sheet.xml'/></Relationships>",
            "xl/sheet.xml",
            "<worksheet><sheetData>" + Inputs.each(rows + 1, "", row) + "</sheetData></worksheet>");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(
            part.getValue().replace("name 1<", "name<").replace(">1.5<", ">1<").getBytes(UTF_8));
      }
    }
  }
}
