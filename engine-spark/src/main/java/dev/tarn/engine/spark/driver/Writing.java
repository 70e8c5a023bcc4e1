package dev.tarn.engine.spark.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.spark.wire.HeldTypes;
import dev.tarn.engine.spark.wire.Request;
import dev.tarn.plan.file.WrittenPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;

/** Has Spark write a query's rows as Parquet. */
record Writing(Request.Write request) {
  private static final String PARTITION = "tarn_partition_";
  private static final Pattern NUMBERS = Pattern.compile("part-(\\d+)-.*c(\\d+)\\..*");
  private static final int LONGEST_BOUND = 256;

  List<WrittenPart> write(Dataset<Row> rows) throws IOException {
    List<String> items = new ArrayList<>();
    request
        .names()
        .forEach(it -> items.add("o" + items.size() + " AS " + HeldTypes.identifier(it)));
    List<String> partitions = new ArrayList<>();
    while (items.size() < rows.columns().length) {
      // Spark takes an empty text for null. Hexadecimal also keeps case apart on any file system.
      partitions.add(PARTITION + partitions.size());
      items.add(
          "concat('x', hex(o%s)) AS %s"
              .formatted(items.size(), PARTITION + (partitions.size() - 1)));
    }
    rows.selectExpr(items.toArray(String[]::new))
        .write()
        .partitionBy(partitions.toArray(String[]::new))
        .option("compression", request.codec().name())
        .option("parquet.statistics.truncate.length", LONGEST_BOUND)
        .parquet("file:" + request.folder());
    List<Path> pieces = pieces();
    if (request.joined().isPresent()) {
      join(pieces, request.joined().get());
      return List.of(Footers.describe(request.joined().get(), List.of()));
    }
    return pieces.parallelStream().map(it -> Footers.describe(it, partitionOf(it))).toList();
  }

  private List<Path> pieces() throws IOException {
    try (Stream<Path> all = Files.walk(request.folder())) {
      return all.filter(file -> NUMBERS.matcher(String.valueOf(file.getFileName())).matches())
          .filter(file -> !request.folder().relativize(file).startsWith("_temporary"))
          .sorted(Comparator.comparingLong(Writing::number))
          .toList();
    }
  }

  private static long number(Path piece) {
    Matcher name = NUMBERS.matcher(String.valueOf(piece.getFileName()));
    return name.matches()
        ? (Long.parseLong(name.group(1)) << Integer.SIZE) + Long.parseLong(name.group(2))
        : 0;
  }

  private List<Optional<String>> partitionOf(Path piece) {
    List<Optional<String>> values = new ArrayList<>();
    Path steps = request.folder().relativize(piece);
    for (int i = 0; i < steps.getNameCount() - 1; i++) {
      String value = steps.getName(i).toString().replaceFirst(".*=", "");
      values.add(
          value.startsWith("x")
              ? Optional.of(new String(HexFormat.of().parseHex(value.substring(1)), UTF_8))
              : Optional.empty());
    }
    return values;
  }

  // Row groups are copied as they are, so this goes at the speed of the disk.
  private static void join(List<Path> pieces, Path file) throws IOException {
    try (ParquetFileWriter joined =
        new ParquetFileWriter(
            new LocalOutputFile(file),
            Footers.read(pieces.get(0)).getFileMetaData().getSchema(),
            ParquetFileWriter.Mode.OVERWRITE,
            0,
            0,
            LONGEST_BOUND,
            LONGEST_BOUND,
            false)) {
      joined.start();
      for (Path piece : pieces) {
        try (ParquetFileReader reader = Footers.open(piece)) {
          reader.appendTo(joined);
        }
        Files.delete(piece);
      }
      joined.end(Map.of());
    }
  }
}
