package dev.tarn.sql.external;

import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.read.TextOptions;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Option;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of a statement, by name, as text. */
public record GivenOptions(Map<String, String> values) {
  /** Those in the parentheses of FORMAT_OPTIONS count as the statement's own. */
  public static GivenOptions of(List<Option> options, Set<String> known, Set<String> refused) {
    Map<String, String> values = new HashMap<>();
    for (Option outer : options) {
      for (Option option :
          outer.name().equals("FORMAT_OPTIONS") ? outer.nested() : List.of(outer)) {
        if (refused.contains(option.name())) {
          throw SqlException.unsupported("the option " + option.name() + " for files of the lake");
        }
        if (!known.contains(option.name())
            || !(option.value() instanceof Expression.Literal
                || option.value() instanceof Expression.Column)) {
          throw QueryErrors.misplaced(option.name());
        }
        if (values.put(option.name(), option.text()) != null) {
          throw ExternalErrors.repeatedOption(option.name());
        }
      }
    }
    return new GivenOptions(values);
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public Optional<String> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public String required(String name) {
    return find(name).orElseThrow(() -> ExternalErrors.missingOption(name));
  }

  /** One of some words, in their own spelling; the first if the option is not given. */
  public String choice(String name, String... words) {
    String given = values.getOrDefault(name, words[0]);
    return Stream.of(words)
        .filter(given::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                ExternalErrors.invalidValue(
                    name,
                    Stream.of(words)
                        .filter(word -> !word.isEmpty())
                        .collect(Collectors.joining(" or "))));
  }

  boolean isTrue(String name) {
    return choice(name, "FALSE", "TRUE").equals("TRUE");
  }

  /** A whole number; the least if the option is not given. */
  public long count(String name, long least) {
    String given = values.getOrDefault(name, Long.toString(least));
    if (!given.matches("\\d{1,10}") || Long.parseLong(given) < least) {
      throw ExternalErrors.invalidValue(name, "a whole number from " + least);
    }
    return Long.parseLong(given);
  }

  /** A terminator, which is never empty. */
  public Optional<String> terminator(String name) {
    if ("".equals(values.get(name))) {
      throw ExternalErrors.invalidValue(name, "at least one character");
    }
    return find(name).map(TextOptions::mark);
  }

  /** Files are never checked for changes while they are read, so the one choice has no effect. */
  void checkReadOptions(String name) {
    if (has(name)
        && !required(name)
            .replaceAll("\\s", "")
            .equalsIgnoreCase("{\"READ_OPTIONS\":[\"ALLOW_INCONSISTENT_READS\"]}")) {
      throw ExternalErrors.invalidValue(name, "{\"READ_OPTIONS\":[\"ALLOW_INCONSISTENT_READS\"]}");
    }
  }

  void refuse(String where, Collection<String> names) {
    for (String name : names) {
      if (has(name)) {
        throw ExternalErrors.notFor(name, where);
      }
    }
  }
}
