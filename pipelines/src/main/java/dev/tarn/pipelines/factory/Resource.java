package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.util.Optional;
import java.util.function.Supplier;

/** One definition. A broken one still has a name, and fails only those who read it. */
public final class Resource {
  private final ResourceKind kind;
  private final String name;
  private final Position position;
  private final Lazy<Node> properties;
  private final Optional<String> assumption;

  Resource(ResourceKind kind, String name, Position position, Supplier<Node> properties) {
    this(kind, name, position, properties, Optional.empty());
  }

  private Resource(
      ResourceKind kind,
      String name,
      Position position,
      Supplier<Node> properties,
      Optional<String> assumption) {
    this.assumption = assumption;
    this.kind = kind;
    this.name = name;
    this.position = position;
    this.properties = new Lazy<>(properties);
  }

  static Resource broken(ResourceKind kind, String name, Position position, TarnException fault) {
    return new Resource(
        kind,
        name,
        position,
        () -> {
          throw fault;
        });
  }

  /** The same, in place of one that the factory lacks. {@code how} says where it came from. */
  Resource assumed(String how) {
    String text = "The factory has no %s '%s'. %s".formatted(kind.label(), name, how);
    return new Resource(kind, name, position, properties, Optional.of(text));
  }

  /** What to tell the user, if Tarn chose this in place of one that the factory lacks. */
  public Optional<String> assumption() {
    return assumption;
  }

  public ResourceKind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  /** Its file, from the workspace. */
  public String file() {
    return position.file();
  }

  public Position position() {
    return position;
  }

  /** Its {@code properties} object. Throws the file's fault if it could not be read. */
  public Node properties() {
    return properties.get();
  }

  /** Why its file cannot be read. */
  public Optional<TarnException> fault() {
    try {
      properties();
      return Optional.empty();
    } catch (TarnException fault) {
      return Optional.of(fault);
    }
  }
}
