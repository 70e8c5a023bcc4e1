package dev.tarn.link;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A workspace's links, as commands see them. */
public record Links(LinkServices services) {
  public List<Link> all() {
    return Link.allOf(services.config(), services.lake());
  }

  /**
   * An object a link. One that has left {@code tarn.yaml} is shown, as "removed", for as long as it
   * has a slot.
   */
  public ArrayNode statuses() {
    ArrayNode statuses = Json.array();
    List<Link> links = all();
    for (Link link : links) {
      new StatusFile(services.home(), link.name())
          .describe(
              statuses
                  .addObject()
                  .put("name", link.name())
                  .put("source", link.origin().toString())
                  .put("table", link.table().toString()));
    }
    for (String name : StatusFile.names(services.home())) {
      StatusFile file = new StatusFile(services.home(), name);
      if (file.slot().isPresent()
          && links.stream().noneMatch(link -> link.name().equalsIgnoreCase(name))) {
        ObjectNode status =
            statuses
                .addObject()
                .put("name", name)
                .put("source", "postgres " + file.slot().get().service())
                .putNull("table");
        file.describe(status);
        status
            .put("state", "removed")
            .put(
                "error",
                "Its replication slot makes PostgreSQL keep its log. `tarn link drop "
                    + name
                    + "` frees that.");
      }
    }
    return statuses;
  }

  /** Fails if a secret is missing. It connects to nothing. */
  public void check(Link link) {
    services.lake().requireWritable(link.table());
    if (link.origin() instanceof Link.Mongo mongo) {
      new MongoFeed(mongo, services).documents();
    } else if (link.origin() instanceof Link.Postgres postgres) {
      postgres.binding().password().ifPresent(services.vault()::reveal);
    }
  }

  /**
   * Removes what a link made on its source, and gives the slot's name if there was one. The copy
   * stays.
   */
  public Optional<String> drop(String name, Cancellation cancellation) {
    List<String> known = StatusFile.names(services.home());
    if (!known.contains(name.toLowerCase(Locale.ROOT))) {
      throw TarnException.configuration("No link named '" + name + "' has run here.")
          .withRemedy(Suggestions.forName(name, known));
    }
    StatusFile status = new StatusFile(services.home(), name);
    if (status.isRunning()) {
      throw TarnException.failed("The link '" + name + "' is running.")
          .withRemedy("Take it out of tarn.yaml, or stop the server.");
    }
    status.slot().ifPresent(slot -> PostgresServer.dropSlot(slot, services, cancellation));
    status.delete();
    return status.slot().map(StatusFile.Slot::name);
  }

  /**
   * Readies a restored home's links. A slot has moved on since the backup, past changes that the
   * copy lacks, so its link must take a new snapshot. It keeps the slot only if the home that it
   * replaces had it, since any other may still be using it.
   *
   * @return the slots that were given up
   */
  public static List<String> restart(Home restored, Home replaced) {
    List<String> givenUp = new ArrayList<>();
    for (String name : StatusFile.names(restored)) {
      StatusFile status = new StatusFile(restored, name);
      status.stopped();
      if (status.slot().isPresent()) {
        StatusFile.Slot slot = status.slot().get();
        if (hasSlot(replaced, name, slot)) {
          status.keep(new StatusFile.Slot(slot.service(), slot.name(), slot.snapshots() + 1));
        } else {
          status.forgetSlot();
          givenUp.add(slot.name());
        }
      }
    }
    return givenUp;
  }

  private static boolean hasSlot(Home home, String link, StatusFile.Slot slot) {
    try {
      return new StatusFile(home, link)
          .slot()
          .filter(it -> it.name().equals(slot.name()))
          .isPresent();
    } catch (TarnException damaged) {
      return false;
    }
  }
}
