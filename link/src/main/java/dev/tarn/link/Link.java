package dev.tarn.link;

import dev.tarn.core.config.Binding;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.Entry;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.document.ContainerName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One of the {@code links} of {@code tarn.yaml}.
 *
 * @param gathering how long changes wait for others before a commit
 * @param retention how long old versions can still be read
 */
public record Link(
    String name, Origin origin, LakePath table, Duration gathering, Duration retention) {
  private static final List<String> KINDS = List.of("postgres", "mongodb", "container", "sqldb");
  private static final int USUAL_MINUTES = 10;

  /** What a link follows. Its text is what a position is checked against. */
  public sealed interface Origin {}

  public record Postgres(String service, Binding.Jdbc binding, String table) implements Origin {
    @Override
    public String toString() {
      return "postgres " + service + " " + table;
    }
  }

  public record Mongo(String service, Binding.Mongo binding, ContainerName collection)
      implements Origin {
    @Override
    public String toString() {
      return "mongodb " + service + " " + collection;
    }
  }

  public record Container(ContainerName name) implements Origin {
    @Override
    public String toString() {
      return "container " + name;
    }
  }

  public record LocalTable(String database, String table) implements Origin {
    @Override
    public String toString() {
      return "sqldb " + database + " " + table;
    }
  }

  /** Reaches nothing. */
  public static List<Link> allOf(Config config, Lake lake) {
    List<Link> links = new ArrayList<>();
    for (Entry entry : config.entriesOf("links")) {
      Link link;
      try {
        link = read(entry, config, lake);
      } catch (TarnException e) {
        throw e.at(entry.node().position());
      }
      for (Link other : links) {
        if (other.table.startsWith(link.table) || link.table.startsWith(other.table)) {
          throw entry.fault(
              "The links '%s' and '%s' would both write %s."
                  .formatted(other.name, link.name, link.table));
        }
      }
      links.add(link);
    }
    return links;
  }

  private static Link read(Entry entry, Config config, Lake lake) {
    if (!entry.name().matches("[\\w-]{1,40}")) {
      throw entry.fault("A link's name is 1 to 40 letters, digits, hyphens and underscores.");
    }
    entry.withKeys(
        "postgres",
        "mongodb",
        "container",
        "sqldb",
        "table",
        "collection",
        "to",
        "seconds",
        "keepMinutes");
    List<Entry> kinds = KINDS.stream().flatMap(key -> entry.get(key).stream()).toList();
    if (kinds.size() != 1) {
      throw entry.fault(
          "'" + entry.name() + "' needs exactly one of " + String.join(", ", KINDS) + ".");
    }
    Origin origin = origin(kinds.get(0), entry, config);
    LakePath table = table(origin, entry, lake);
    if (table.remoteStore().isPresent() || lake.isTop(table) || table.parent().isAccount()) {
      throw entry.fault("'to' must be a folder inside a container of the local lake.");
    }
    return new Link(
        entry.name(),
        origin,
        table,
        Duration.ofSeconds(entry.get("seconds").map(it -> it.wholeNumber(1, 3600)).orElse(1)),
        Duration.ofMinutes(
            entry.get("keepMinutes").map(it -> it.wholeNumber(1, 525_600)).orElse(USUAL_MINUTES)));
  }

  private static Origin origin(Entry kind, Entry entry, Config config) {
    String from = kind.nonBlankText();
    if (kind.name().equals("container")) {
      return new Container(
          ContainerName.parse(from, entry.withKeys("container", "seconds", "keepMinutes")));
    }
    if (kind.name().equals("mongodb")) {
      Entry named =
          entry.withKeys("mongodb", "collection", "seconds", "keepMinutes").require("collection");
      ContainerName collection = ContainerName.parse(named.text(), named);
      return new Mongo(
          from,
          bound(from, Binding.Mongo.class, config)
              .orElseThrow(() -> unbound(from, "mongodb: { secret: NAME }")),
          collection);
    }
    String name =
        entry
            .withKeys(kind.name(), "table", "to", "seconds", "keepMinutes")
            .require("table")
            .nonBlankText();
    return kind.name().equals("sqldb")
        ? new LocalTable(from, name)
        : new Postgres(from, postgres(from, config), name);
  }

  private static LakePath table(Origin origin, Entry entry, Lake lake) {
    if (origin instanceof Container container) {
      return container.name().linkedCopy(lake);
    }
    if (origin instanceof Mongo mongo) {
      return mongo.collection().linkedCopy(lake);
    }
    return lake.named(
        entry.get("to").map(Entry::nonBlankText).orElse("link/tables/" + entry.name()));
  }

  static Binding.Jdbc postgres(String service, Config config) {
    return bound(service, Binding.Jdbc.class, config)
        .filter(it -> it.url().startsWith("jdbc:postgresql:"))
        .orElseThrow(
            () ->
                unbound(
                    service,
                    "jdbc: \"jdbc:postgresql://HOST/DATABASE\", user: NAME, password: { secret: NAME }"));
  }

  private static <T extends Binding> Optional<T> bound(
      String service, Class<T> kind, Config config) {
    return config.linkedServices().getOrDefault(service, List.of()).stream()
        .filter(rule -> rule.parameters().isEmpty() && rule.secret().isEmpty())
        .map(BindingRule::binding)
        .findFirst()
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  private static TarnException unbound(String service, String binding) {
    return TarnException.configuration("A link needs '" + service + "' to be bound to its server.")
        .withRemedy(
            "Add to tarn.yaml:\n  linkedServices:\n    " + service + ": { " + binding + " }");
  }
}
