package dev.tarn.lake.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.config.Mount;
import dev.tarn.core.error.Position;
import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlobStoreTest {
  private static final BlobPath BOX = BlobPath.of("raw", "box", "");

  @TempDir Path folder;
  private Home home;
  private Path files;
  private BlobStore store;

  @BeforeEach
  void open() {
    home = new Home(folder.resolve("home"));
    files = home.lake().resolve("raw/box");
    store = new Lake(home, List.of()).blobs();
    store.containers().create(BOX, BlobProperties.NONE, Creator.NOBODY);
  }

  @AfterEach
  void release() {
    BlobStore.release(home);
  }

  @Test
  void pagesAgreeWithSortedNames() throws Exception {
    Random random = new Random(4);
    Set<String> names = new TreeSet<>(BlobPath.ORDER);
    while (names.size() < 150) {
      String name = "a" + text(random, 6).replaceAll("/+", "/a") + "z";
      Files.createDirectories(files.resolve(name).getParent());
      Files.writeString(files.resolve(name), "");
      names.add(name);
    }
    for (int round = 0; round < 200; round++) {
      String prefix = random.nextInt(4) == 0 ? "" : "a" + text(random, 3);
      String delimiter = List.of("", "/", "-", "/a").get(random.nextInt(4));
      List<String> expected =
          names.stream()
              .filter(name -> name.startsWith(prefix))
              .map(
                  name -> {
                    int at = delimiter.isEmpty() ? -1 : name.indexOf(delimiter, prefix.length());
                    return at < 0 ? name : name.substring(0, at + delimiter.length());
                  })
              .distinct()
              .toList();
      assertThat(list(prefix, delimiter, 1 + random.nextInt(20)))
          .as(prefix + " by " + delimiter)
          .isEqualTo(expected);
    }
  }

  @Test
  void aNewListingSeesWhatAnEarlierOneOfALargeFolderDidNot() throws Exception {
    for (int i = 0; i < 1100; i++) {
      Files.createFile(files.resolve("f" + i));
    }
    assertThat(list("", "", 500)).hasSize(1100);
    Files.createFile(files.resolve("g"));
    assertThat(list("", "", 500)).hasSize(1101);
  }

  @Test
  void aFileChangedByHandHasANewEtagAndKeepsItsMetadata() throws Exception {
    Blob before = put("f", "one");
    Files.writeString(files.resolve("f"), "other");
    Blob after = store.get(BOX.named("f"));
    assertThat(after.etag()).isNotEqualTo(before.etag());
    assertThat(after.size()).isEqualTo(5);
    assertThat(after.properties().metadata()).containsKey("k");
  }

  @Test
  void aSnapshotOutlivesAnEditInPlace() throws Exception {
    for (String text : List.of("small", "large".repeat(300_000))) {
      put("f", text);
      PastBlob taken = store.history().snapshot(BOX.named("f"), Map.of(), Precondition.NONE);
      Files.writeString(files.resolve("f"), "edited");
      try (BlobContent kept =
          store.history().open(BOX.named("f"), new PastBlob.Id(taken.kind(), taken.time()))) {
        assertThat(kept.stream(0, kept.blob().size())).hasBinaryContent(text.getBytes(UTF_8));
      }
    }
  }

  @Test
  void finishesARenameThatWasCommittedButNotMade() throws Exception {
    put("from/f", "x");
    store.rename(BOX.named("from"), BOX.named("to"), Precondition.NONE, Precondition.NONE);
    BlobStore.release(home);
    Files.move(files.resolve("to"), files.resolve("from"));
    try (StateStore state = new StateStore(new Home(home.root().resolve("blobs")))) {
      long change =
          state
              .read(
                  BlobSchema.SCHEMA,
                  sql -> sql.query("SELECT change FROM last_steps", row -> row.getLong(1)))
              .get(0);
      Files.write(home.root().resolve("blobs/due"), ByteBuffer.allocate(8).putLong(change).array());
    }

    Lake lake = new Lake(home, List.of());
    assertThat(lake.stat(lake.named("raw/box/to/f"))).isPresent();
    assertThat(store.get(BOX.named("to/f")).properties().metadata()).containsKey("k");
    assertThat(files.resolve("from")).doesNotExist();
  }

  @Test
  void ofWritersThatRaceForANameOneWinsAndNoOtherWriteIsHarmed() throws Exception {
    List<Callable<Boolean>> writers = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      for (String name : List.of("own#", "same#", "same#", "same#/below", "new#/a", "new#/b")) {
        String numbered = name.replace("#", Integer.toString(i));
        writers.add(() -> putIfAbsent(numbered));
      }
    }
    ExecutorService threads = Executors.newFixedThreadPool(12);
    int won = 0;
    for (Future<Boolean> writer : threads.invokeAll(writers)) {
      won += writer.get() ? 1 : 0;
    }
    threads.shutdown();

    assertThat(won).isEqualTo(40 * 4);
    assertThat(list("", "", 1000))
        .hasSize(won)
        .allSatisfy(
            name -> {
              assertThat(files.resolve(name)).hasContent(name);
              assertThat(store.get(BOX.named(name)).properties().metadata()).containsKey("k");
            });
  }

  @Test
  void deletingManyStopsAtALeaseAndSparesWhatIsNoLongerWanted() {
    List.of("d/1", "d/2", "d/3", "d/4", "d/5").forEach(name -> put(name, "x"));
    store.lease(BOX.named("d/4"), Precondition.NONE, none -> none.acquire("a", 60, store.now()));
    Lake lake = new Lake(home, List.of());
    List<LakeEntry> all = lake.list(lake.named("raw/box/d"));

    lake.deleteEachIf(all.subList(0, 2), file -> !file.path().name().equals("2"));
    assertThat(list("", "", 10)).containsExactly("d/2", "d/3", "d/4", "d/5");
    assertThatThrownBy(() -> lake.deleteEachIf(all, file -> true)).hasMessageContaining("lease");
    assertThat(list("", "", 10)).containsExactly("d/4", "d/5");
  }

  @Test
  void keepsToMountsAndFences() throws Exception {
    Path mounted = Files.createDirectories(folder.resolve("samples"));
    Files.writeString(mounted.resolve("s"), "x");
    Files.createSymbolicLink(files.resolve("out"), mounted);
    store =
        new Lake(
                home,
                List.of(
                    new Mount("abfss://box@raw/in/m", mounted, false, Position.of("tarn.yaml"))))
            .blobs();

    assertThat(list("", "", 10)).containsExactly("in/m/s");
    assertThatThrownBy(() -> put("in/m/s", "y")).hasMessageContaining("read-only");
    assertThatThrownBy(() -> put("out/s", "y")).hasMessageContaining("leads out of");
    assertThatThrownBy(() -> store.containers().delete(BOX, Precondition.NONE))
        .hasMessageContaining("mount");
    assertThat(mounted.resolve("s")).hasContent("x");
  }

  @Test
  void leasesAndRehydrationsEndInTime() {
    Instant start = Instant.EPOCH;
    Lease lease = Lease.NONE.acquire("a", 15, start);
    assertThat(lease.at(start.plusSeconds(14)).state()).isEqualTo(Lease.State.LEASED);
    assertThat(lease.at(start.plusSeconds(15)).state()).isEqualTo(Lease.State.EXPIRED);
    assertThat(lease.breakAfter(Optional.of(60), start).secondsLeft(start)).isEqualTo(15);
    Tiering pending =
        Tiering.moved(
            Optional.of(Tiering.of(Tier.ARCHIVE, start)),
            Tier.HOT,
            false,
            start,
            start.plusSeconds(9));
    assertThat(pending.at(start.plusSeconds(8)).tier()).isEqualTo(Tier.ARCHIVE);
    assertThat(pending.at(start.plusSeconds(9)).tier()).isEqualTo(Tier.HOT);
  }

  private static String text(Random random, int longest) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(longest); i > 0; i--) {
      text.append("a/.-0/".charAt(random.nextInt(6)));
    }
    return text.toString();
  }

  private List<String> list(String prefix, String delimiter, int most) {
    List<String> names = new ArrayList<>();
    for (Optional<String> marker = Optional.of(""); marker.isPresent(); ) {
      Page<Listings.Item> page =
          store
              .listings()
              .blobs(BOX, new Listings.Query(prefix, delimiter, marker.get(), most, Set.of()));
      for (Listings.Item item : page.items()) {
        names.add(
            item instanceof Listings.Prefix shared
                ? shared.name()
                : ((Listings.Current) item).blob().path().name());
      }
      marker = page.next();
    }
    return names;
  }

  private boolean putIfAbsent(String name) {
    try {
      put(
          name,
          name,
          current -> {
            if (current.isPresent()) {
              throw StorageException.conflict("taken");
            }
          });
      return true;
    } catch (StorageException refused) {
      return false;
    }
  }

  private Blob put(String name, String text) {
    return put(name, text, Precondition.NONE);
  }

  private Blob put(String name, String text, Precondition precondition) {
    BlobPath path = BOX.named(name);
    try (Upload upload = store.receive(path, new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      BlobProperties properties = BlobProperties.NONE.withMetadata(Map.of("k", "v"));
      return store.put(path, upload, Blob.Type.BLOCK, properties, precondition, Creator.NOBODY);
    }
  }
}
