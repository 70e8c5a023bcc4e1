package dev.tarn.backup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** A list of items that is kept in a file, since a lake may have millions. */
final class Inventory implements Iterable<Item>, Closeable {
  private final Path file;
  private final DataOutputStream out;
  private final List<DataInputStream> readers = new ArrayList<>();
  private long count;

  Inventory(Path file) throws IOException {
    this.file = file;
    this.out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
  }

  void add(Item item) throws IOException {
    item.write(out);
    count++;
  }

  Iterator<Map.Entry<String, BasicFileAttributes>> lakeFiles() {
    return StreamSupport.stream(spliterator(), false)
        .filter(Item::isLakeFile)
        .map(Item::inLake)
        .iterator();
  }

  @Override
  public Iterator<Item> iterator() {
    DataInputStream in =
        Uncheck.get(
            () -> {
              out.flush();
              return new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
            });
    readers.add(in);
    return LongStream.range(0, count)
        .mapToObj(unused -> Uncheck.get(() -> Item.read(in)))
        .iterator();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      IOUtils.close(readers.toArray(Closeable[]::new));
    }
  }
}
