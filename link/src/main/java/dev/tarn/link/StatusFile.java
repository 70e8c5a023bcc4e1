package dev.tarn.link;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a link is doing, and the replication slot that it has made, in {@code HOME/links/NAME.json}.
 */
final class StatusFile {

  /**
   * A slot, and a publication of the same name, on the server of a linked service.
   *
   * @param snapshots how often it has been made afresh
   */
  record Slot(String service, String name, int snapshots) {}

  private final Path file;
  private ObjectNode content;

  StatusFile(Home home, String link) {
    this.file = folder(home).resolve(link.toLowerCase(Locale.ROOT) + ".json");
    try {
      content =
          Files.exists(file) && Json.parse(Files.readString(file)) instanceof ObjectNode stored
              ? stored
              : Json.object().put("version", HomeFormat.LINK_STATUS.version());
    } catch (IOException e) {
      throw TarnException.io("read " + file, e);
    }
    HomeFormat.LINK_STATUS.require(content.path("version").asInt(), file);
  }

  /** The links that have ever run, in lower case. */
  static List<String> names(Home home) {
    return Stream.of(Objects.requireNonNullElse(folder(home).toFile().list(), new String[0]))
        .filter(name -> name.matches("[\\w-]+\\.json"))
        .map(name -> name.replace(".json", ""))
        .sorted()
        .toList();
  }

  private static Path folder(Home home) {
    return home.root().resolve("links");
  }

  void starting() {
    enter("starting", it -> {});
  }

  void copying() {
    enter("copying", it -> {});
  }

  void caughtUp() {
    enter("following", it -> it.put("lagSeconds", 0.0));
  }

  void applied(Instant time, Duration lag) {
    enter(
        "following",
        it ->
            it.put("lagSeconds", (double) lag.toMillis() / 1000).put("appliedAt", time.toString()));
  }

  void failed(String error) {
    enter("failed", it -> it.put("error", error));
  }

  void stopped() {
    enter("stopped", it -> {});
  }

  Optional<Slot> slot() {
    return Optional.ofNullable(content.get("slot"))
        .map(
            it ->
                new Slot(
                    it.path("service").asText(),
                    it.path("name").asText(),
                    it.path("snapshots").asInt()));
  }

  void keep(Slot slot) {
    change(
        it ->
            it.putObject("slot")
                .put("service", slot.service())
                .put("name", slot.name())
                .put("snapshots", slot.snapshots()));
  }

  void forgetSlot() {
    change(it -> it.remove("slot"));
  }

  boolean isRunning() {
    return !content.path("state").asText().equals("stopped")
        && ProcessHandle.of(content.path("pid").asLong(-1))
            .filter(process -> startOf(process).equals(content.path("started").asText()))
            .isPresent();
  }

  void describe(ObjectNode status) {
    boolean isRunning = isRunning();
    status.put("state", isRunning ? content.path("state").asText() : "stopped");
    status.set("lagSeconds", isRunning ? content.get("lagSeconds") : null);
    status.set("appliedAt", content.get("appliedAt"));
    status.set("error", isRunning ? content.get("error") : null);
    status.put("slot", slot().map(Slot::name).orElse(null));
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw TarnException.io("delete " + file, e);
    }
  }

  private void enter(String state, Consumer<ObjectNode> details) {
    change(
        it ->
            details.accept(
                it.remove(List.of("lagSeconds", "error"))
                    .put("state", state)
                    .put("pid", ProcessHandle.current().pid())
                    .put("started", OwnStart.TEXT)));
  }

  private void change(Consumer<ObjectNode> edit) {
    ObjectNode next = content.deepCopy();
    edit.accept(next);
    if (!next.equals(content)) {
      try {
        Files.createDirectories(file.resolveSibling(""));
      } catch (IOException e) {
        throw TarnException.io("write " + file, e);
      }
      DurableFiles.replace(file, Json.write(next));
      content = next;
    }
  }

  private static String startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toString).orElse("");
  }

  private static final class OwnStart {
    static final String TEXT = startOf(ProcessHandle.current());
  }
}
