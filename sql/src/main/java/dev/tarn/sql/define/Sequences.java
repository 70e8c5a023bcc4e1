package dev.tarn.sql.define;

import dev.tarn.sql.bind.Located;
import dev.tarn.sql.catalog.SchemaObject.Header;
import dev.tarn.sql.catalog.SchemaObject.NameSpace;
import dev.tarn.sql.catalog.Sequence;
import dev.tarn.sql.security.SecurityErrors;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.Option;
import dev.tarn.sql.type.BoundCalls;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeKind.Family;
import dev.tarn.sql.type.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Defines sequences, and hands out their numbers. */
public final class Sequences {
  private static final long DEFAULT_CACHE = 1_000;

  private Sequences() {}

  /** {@code NEXT VALUE FOR}. */
  public static Typed next(Located<Sequence> located) {
    Sequence sequence = located.object();
    long ahead = reservation(sequence);
    return BoundCalls.ofVolatile(
            sequence.type(),
            unused -> {
              long value =
                  located
                      .database()
                      .counters()
                      .advance(sequence.counter(), last -> after(sequence, last), ahead);
              return sequence.type().family() == Family.DECIMAL
                  ? BigDecimal.valueOf(value)
                  : (Object) value;
            },
            List.of())
        .withNullable(false);
  }

  static void create(StatementContext context, Definition.CreateSequence statement) {
    Site site = Site.local(context, statement.name(), "CREATE SEQUENCE");
    site.require(Feature.SEQUENCE);
    if (Option.named(statement.options(), "RESTART").isPresent()) {
      throw SequenceErrors.restartInCreate();
    }
    SqlType type =
        statement.type() == null
            ? SqlType.BIGINT
            : ColumnDefinitions.resolve(site, statement.type(), 1);
    if (!ColumnDefinitions.isWhole(type)) {
      throw SequenceErrors.invalidType(statement.name().toString());
    }
    site.change(
        changes -> {
          Header header = site.newHeader(statement.name(), NameSpace.OBJECTS);
          Sequence defaults =
              new Sequence(
                  header,
                  type,
                  0,
                  1,
                  ColumnDefinitions.least(type),
                  ColumnDefinitions.greatest(type),
                  false,
                  null,
                  0);
          Sequence sequence = withOptions(defaults, statement.options());
          long start =
              number(sequence, statement.options(), "START")
                  .orElse(sequence.increment() > 0 ? sequence.minimum() : sequence.maximum());
          changes.put(site.database(), restarted(site, sequence, start));
        });
  }

  static void alter(StatementContext context, Definition.AlterSequence statement) {
    Site site = Site.local(context, statement.name(), "ALTER SEQUENCE");
    List<Option> options = statement.options();
    if (Option.named(options, "START").isPresent()) {
      throw SequenceErrors.startInAlter();
    }
    site.change(
        changes -> {
          if (!(site.findObject(statement.name()).orElse(null) instanceof Sequence old)) {
            throw SecurityErrors.cannot("alter", "sequence", statement.name().name());
          }
          Sequence sequence = withOptions(old, options);
          long current = site.database().counters().last(old.counter()).orElse(old.start());
          if (Option.named(options, "RESTART").isPresent()) {
            sequence =
                restarted(site, sequence, number(sequence, options, "RESTART").orElse(old.start()));
          } else if (current < sequence.minimum() || current > sequence.maximum()) {
            throw SequenceErrors.currentOutOfRange(String.valueOf(current), sequence.name());
          }
          site.update(changes, sequence);
        });
  }

  private static long after(Sequence sequence, OptionalLong last) {
    if (last.isEmpty()) {
      return sequence.start();
    }
    if (!sequence.endsAt(last.getAsLong())) {
      return last.getAsLong() + sequence.increment();
    }
    if (!sequence.cycles()) {
      throw SequenceErrors.exhausted(sequence.name());
    }
    return sequence.increment() > 0 ? sequence.minimum() : sequence.maximum();
  }

  // After a crash the counter resumes at the end of its reservation, which must be a value of it.
  private static long reservation(Sequence sequence) {
    long count = sequence.cache() == null ? DEFAULT_CACHE : sequence.cache();
    double span = (double) sequence.maximum() - sequence.minimum();
    boolean roomy = Math.abs((double) sequence.increment()) * count * DEFAULT_CACHE < span;
    return roomy ? sequence.increment() * count : 0;
  }

  private static Sequence restarted(Site site, Sequence old, long start) {
    if (start < old.minimum() || start > old.maximum()) {
      throw SequenceErrors.startOutOfRange(old.name());
    }
    return new Sequence(
        old.header(),
        old.type(),
        start,
        old.increment(),
        old.minimum(),
        old.maximum(),
        old.cycles(),
        old.cache(),
        site.database().newId());
  }

  private static Sequence withOptions(Sequence old, List<Option> options) {
    long increment = number(old, options, "INCREMENT").orElse(old.increment());
    long minimum =
        number(old, options, "MINVALUE")
            .orElse(
                has(options, "NO MINVALUE") ? ColumnDefinitions.least(old.type()) : old.minimum());
    long maximum =
        number(old, options, "MAXVALUE")
            .orElse(
                has(options, "NO MAXVALUE")
                    ? ColumnDefinitions.greatest(old.type())
                    : old.maximum());
    if (increment == 0) {
      throw SequenceErrors.zeroIncrement(old.name());
    }
    if (minimum >= maximum) {
      throw SequenceErrors.emptyRange(old.name());
    }
    if (Long.compareUnsigned(Math.abs(increment), maximum - minimum) > 0) {
      throw SequenceErrors.incrementTooGreat(old.name());
    }
    boolean cycles = has(options, "CYCLE") || (old.cycles() && !has(options, "NO CYCLE"));
    return new Sequence(
        old.header(),
        old.type(),
        old.start(),
        increment,
        minimum,
        maximum,
        cycles,
        cache(old, options),
        old.counter());
  }

  private static @Nullable Integer cache(Sequence old, List<Option> options) {
    if (has(options, "NO CACHE")) {
      return 0;
    }
    Optional<Long> size = number(old, options, "CACHE");
    if (size.isPresent() && size.get() <= 0) {
      throw SequenceErrors.invalidCache(old.name());
    }
    return has(options, "CACHE") ? size.map(Math::toIntExact).orElse(null) : old.cache();
  }

  private static Optional<Long> number(Sequence sequence, List<Option> options, String name) {
    SqlType type =
        name.equals("CACHE")
            ? SqlType.INT
            : name.equals("INCREMENT") ? SqlType.BIGINT : sequence.type();
    return Option.named(options, name)
        .filter(option -> option.value() != null)
        .map(
            option ->
                ColumnDefinitions.wholeNumber(option.text(), type)
                    .orElseThrow(() -> SequenceErrors.invalidArgument(name)));
  }

  private static boolean has(List<Option> options, String name) {
    return Option.named(options, name).isPresent();
  }
}
