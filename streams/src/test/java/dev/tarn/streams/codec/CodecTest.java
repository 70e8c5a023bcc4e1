package dev.tarn.streams.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.streams.codec.Serialization.Compression;
import dev.tarn.streams.codec.Serialization.Format;
import dev.tarn.streams.value.DateTime;
import dev.tarn.streams.value.Fields;
import dev.tarn.streams.value.Shape;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
  private static final Serialization CSV = Serialization.of(Format.CSV);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':1}\n{'a':2}\n",
        "\uFEFF{'a':1}\r\n\r\n{'a':2}",
        "{'a':1}{'a':2}",
        "// old line ends\r{'a':1}\r{'a':2}",
        "[{'a':1},{'a':2},]",
        "[\n  {\n    'a': 1\n  },\n// the second\n  {'a': 2,}\n]",
        "{'a':0,'unread':{'x':[1]},'a':1} {'unread':5,'a':2}"
      })
  void readsJsonHoweverItIsLaidOut(String text) throws IOException {
    assertThat(read(Serialization.JSON, text))
        .map(event -> event.replaceFirst("\\d+ ", ""))
        .containsExactly("{'a':1}", "{'a':2}");
  }

  @Test
  void setsBrokenJsonAsideAndGoesOn() throws IOException {
    assertThat(
            read(
                Serialization.JSON,
                "{'a':\n{'a':1}\nnoise\n{'a':99999999999999999999}\n{'a':[2.0]}"))
        .containsExactly(
            "1 bad {'a':",
            "2 {'a':1}",
            "3 bad noise",
            "4 bad {'a':99999999999999999999}",
            "5 {'a':[2.0]}");
    assertThat(read(Serialization.JSON, "[{'a':x,'b':{'c':'}'}},{'a':true}]"))
        .containsExactly("1 bad {'a':x,'b':{'c':'}'}}", "1 {'a':true}");
    assertThat(read(Serialization.JSON, "{'a':" + "[".repeat(300) + "]".repeat(300) + "}{'a':1}"))
        .map(event -> event.substring(0, 5))
        .containsExactly("1 bad", "1 {'a");
  }

  @Property(tries = 20, seed = "8")
  void aLongFileGivesEachEventOnceWithItsLine(@ForAll long seed, @ForAll boolean array)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(array ? "[" : "");
    List<String> expected = new ArrayList<>();
    for (int line = 1; text.length() < 400_000; line++) {
      String padding = "}{\\'\\\\".repeat(random.nextInt(random.nextInt(500) == 0 ? 40_000 : 20));
      String event = "{'n':" + line + ",'s':'" + padding + "','r':{'k':[{}]}}";
      boolean cut = !array && random.nextInt(50) == 0;
      String written = cut ? event.substring(0, 1 + random.nextInt(event.length() - 1)) : event;
      text.append(written).append(array ? ",\n" : "\n");
      expected.add(line + (cut ? " bad " : " ") + written);
    }
    assertThat(read(Serialization.JSON, text.toString())).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void readsCsvAsText(String mark) throws IOException {
    assertThat(read(CSV, "a,unread,b\r\n1,x,'p''\nq'\n\n,,\n2,y\n3,z,".replace(",", mark)))
        .containsExactly(
            "2 {'a':'1','b':'p\\'\\nq'}", "6 bad 2" + mark + "y", "7 {'a':'3','b':''}");
  }

  @Test
  void namesWhatIsWrongWithAWholeFile() {
    Serialization commas = new Serialization(Format.CSV, ",", false, Compression.NONE);
    assertThat(refusal(commas, "a;b\n1;2".getBytes(UTF_8))).contains("another separator");
    assertThat(refusal(CSV, "Report\na,b\n1,2".getBytes(UTF_8))).contains("title");
    assertThat(
            catchThrowable(
                () -> {
                  Pieces pieces =
                      new EventDecoder(commas, name -> true)
                          .open(
                              new ByteArrayInputStream(
                                  "# Report\n# March\na,b\n1,2".getBytes(UTF_8)),
                              "file");
                  pieces.next();
                  pieces.next();
                }))
        .hasMessageContaining("'# Report' looks like a title");
    assertThat(refusal(CSV, "a,a\n1,2".getBytes(UTF_8))).contains("'a' twice");
    assertThat(refusal(Serialization.JSON, "{}".getBytes(StandardCharsets.UTF_16)))
        .contains("UTF-16");
    assertThat(refusal(Serialization.JSON, ("{" + " ".repeat(33 << 20)).getBytes(UTF_8)))
        .contains("32 MB");
  }

  @Test
  void decompresses() throws IOException {
    for (Compression compression : List.of(Compression.GZIP, Compression.DEFLATE)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          compression == Compression.GZIP
              ? new GZIPOutputStream(bytes)
              : new DeflaterOutputStream(bytes, new Deflater(6, true))) {
        out.write("{\"a\":1}".getBytes(UTF_8));
      }
      assertThat(read(new Serialization(Format.JSON, "", false, compression), bytes.toByteArray()))
          .containsExactly("1 {'a':1}");
    }
  }

  @Test
  void readsAvroAndNoticesAFileThatIsCutShort() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type":"record","name":"E","fields":[{"name":"n","type":"int"},
                 {"name":"f","type":{"type":"array","items":["null","double"]}},
                 {"name":"t","type":{"type":"long","logicalType":"timestamp-millis"}}]}""");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(schema, bytes)
          .append(
              new GenericRecordBuilder(schema)
                  .set("n", 7)
                  .set("f", Arrays.asList(2.0, null))
                  .set("t", 1000L)
                  .build());
    }
    Serialization avro = Serialization.of(Format.AVRO);
    assertThat(read(avro, bytes.toByteArray()))
        .containsExactly("1 {'n':7,'f':[2.0,null],'t':'1970-01-01T00:00:01Z'}");
    assertThatThrownBy(() -> read(avro, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 20)))
        .hasMessageContaining("cut short");
  }

  @Test
  void writesAsAzureDoes() throws IOException {
    Fields row =
        new Fields(
            new Shape(List.of("t", "f", "s", "n", "r")),
            new Object[] {DateTime.parse("2024-03-05T10:00:10Z"), 2e7, "a,b", null, List.of(true)});
    String json =
        "{'t':'2024-03-05T10:00:10.0000000Z','f':20000000.0,'s':'a,b','n':null,'r':[true]}";
    assertThat(written(Serialization.JSON, row)).isEqualTo(json + "\n" + json + "\n");
    assertThat(written(new Serialization(Format.JSON, "", true, Compression.NONE), row))
        .isEqualTo("[" + json + ",\n" + json + "]\n");
    assertThat(written(CSV, row))
        .isEqualTo(
            "t,f,s,n,r\r\n" + "2024-03-05T10:00:10.0000000Z,20000000,'a,b',,[true]\r\n".repeat(2));
  }

  private static String written(Serialization serialization, Fields row) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (EventWriter writer = serialization.writer(bytes)) {
      writer.write(row);
      writer.write(row);
    }
    return bytes.toString(UTF_8).replace('"', '\'');
  }

  private static String refusal(Serialization serialization, byte[] content) {
    EventDecoder decoder = new EventDecoder(serialization, name -> true);
    return catchThrowable(() -> decoder.open(new ByteArrayInputStream(content), "file").next())
        .getMessage();
  }

  private static List<String> read(Serialization serialization, String text) throws IOException {
    return read(serialization, text.replace('\'', '"').getBytes(UTF_8));
  }

  private static List<String> read(Serialization serialization, byte[] content) throws IOException {
    List<String> seen = new ArrayList<>();
    EventSink sink =
        new EventSink() {
          @Override
          public void event(Fields event, long line) {
            seen.add(line + " " + JsonValues.text(event).replace('"', '\''));
          }

          @Override
          public void bad(long line, String reason, String text) {
            seen.add(line + " bad " + text.replace('"', '\''));
          }
        };
    new EventDecoder(serialization, name -> !name.equals("unread"))
        .decode(new ByteArrayInputStream(content), "file", sink);
    return seen;
  }
}
