package dev.tarn.connectors.rest;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A REST source's {@code paginationRules}: which request comes first, and which after each reply.
 */
public final class Pagination {
  private static final Pattern KEY =
      Pattern.compile("(?i)(AbsoluteUrl|QueryParameters|Headers)(?:\\.(.+)|\\['(.+)'])?");
  private static final Pattern RANGE =
      Pattern.compile(
          "(?i)RANGE:\\s*(-?\\d{1,18})\\s*:\\s*(-?\\d{1,18})?\\s*(?::\\s*(-?\\d{1,18})?\\s*)?");
  private static final Pattern LINK = Pattern.compile("<([^>]*)>([^<]*)");
  private static final Pattern IS_NEXT =
      Pattern.compile("(?i)\\brel\\s*=\\s*(?:next\\b|\"(?:[^\"]* )?next[ \"])");
  private static final String END_CONDITION = "endcondition:";

  /** A request, whose URL is text since a variable in braces is not yet one. */
  public record Target(String url, Map<String, String> headers) {}

  /** Where a rule puts its value; {@code name} is empty for the whole URL. */
  private record Slot(String part, String name) {
    boolean isWholeUrl() {
      return name.isEmpty();
    }

    Target fill(Target target, String value) {
      String bare = name.replaceAll("^\\{|}$", "");
      String variable = "{" + bare + "}";
      if (part.equals("headers")) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        target.headers().forEach((key, text) -> headers.put(key, text.replace(variable, value)));
        if (!value.isEmpty()
            && target.headers().values().stream().noneMatch(it -> it.contains(variable))) {
          headers.put(bare, value);
        }
        return new Target(target.url(), headers);
      }
      if (target.url().contains(variable) || value.isEmpty()) {
        return new Target(target.url().replace(variable, UrlText.escape(value)), target.headers());
      }
      String[] halves = target.url().split("\\?", 2);
      Stream<String> others =
          Stream.of(halves.length > 1 ? halves[1].split("&", -1) : new String[0])
              .filter(
                  pair ->
                      !pair.isEmpty()
                          && !List.of(bare, UrlText.escape(bare)).contains(pair.split("=", 2)[0]));
      return new Target(
          Stream.concat(others, Stream.of(bare + "=" + UrlText.escape(value)))
              .collect(Collectors.joining("&", halves[0] + "?", "")),
          target.headers());
    }
  }

  private record Range(Slot slot, long start, Optional<Long> end, long step) {
    Optional<String> at(long index) {
      long value = start + index * step;
      return end.filter(last -> step > 0 ? value > last : value < last).isPresent()
          ? Optional.empty()
          : Optional.of(Long.toString(value));
    }
  }

  private final Map<Slot, PageValue> followed = new LinkedHashMap<>();
  private final List<Range> ranges = new ArrayList<>();
  private final List<Predicate<Page>> endings = new ArrayList<>();
  private long mostRequests = Long.MAX_VALUE;
  private boolean followsLinks = true;

  public Pagination(Map<String, String> rules) {
    rules.forEach((key, value) -> add(key.strip(), value.strip()));
    if (ranges.size() > 1) {
      throw TarnException.unsupported(
          "More than one RANGE among the pagination rules is not supported.");
    }
    followsLinks &= followed.isEmpty() && ranges.isEmpty();
  }

  private void add(String key, String value) {
    Matcher slot = KEY.matcher(key);
    if (value.isEmpty()) {
      return;
    } else if (key.equalsIgnoreCase("SupportRFC5988")) {
      followsLinks = Boolean.parseBoolean(value);
    } else if (key.equalsIgnoreCase("MaxRequestNumber") && value.matches("[1-9]\\d{0,17}")) {
      mostRequests = Long.parseLong(value);
    } else if (key.toLowerCase(Locale.ROOT).startsWith(END_CONDITION)) {
      endings.add(ending(PageValue.parse(key.substring(END_CONDITION.length())), value));
    } else if (slot.matches()) {
      String name =
          Objects.requireNonNullElse(slot.group(2), Objects.requireNonNullElse(slot.group(3), ""));
      add(new Slot(slot.group(1).toLowerCase(Locale.ROOT), name), key, value);
    } else {
      throw notARule(key, value);
    }
  }

  private void add(Slot slot, String key, String value) {
    Matcher range = RANGE.matcher(value);
    if (slot.isWholeUrl() && (range.matches() || !slot.part().equals("absoluteurl"))) {
      throw notARule(key, value);
    }
    if (!range.matches()) {
      followed.put(slot, PageValue.parse(value));
      return;
    }
    long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
    if (step == 0) {
      throw notARule(key, value);
    }
    ranges.add(
        new Range(
            slot,
            Long.parseLong(range.group(1)),
            Optional.ofNullable(range.group(2)).map(Long::valueOf),
            step));
  }

  private static TarnException notARule(String key, String value) {
    return TarnException.invalid("'%s': '%s' is not a pagination rule.".formatted(key, value));
  }

  private static Predicate<Page> ending(PageValue value, String condition) {
    String[] parts = condition.split(":", 2);
    return switch (parts[0].toLowerCase(Locale.ROOT)) {
      case "empty" -> page -> value.in(page).map(PageValue.Found::isEmpty).orElse(true);
      case "nonexist" -> page -> value.in(page).isEmpty();
      case "exist" -> page -> value.in(page).isPresent();
      case "const" ->
          page ->
              value
                  .in(page)
                  .filter(it -> it.text().equalsIgnoreCase(parts[parts.length - 1].strip()))
                  .isPresent();
      default ->
          throw TarnException.invalid(
              "An end condition is Empty, NonExist, Exist or Const:VALUE, not '"
                  + condition
                  + "'.");
    };
  }

  /** Whether the rules themselves put an end to the requests. */
  public boolean isBounded() {
    return mostRequests < Long.MAX_VALUE
        || ranges.stream().anyMatch(range -> range.end().isPresent());
  }

  /** Empty if a range has no values at all. */
  public Optional<Target> first(Target written) {
    Target target = written;
    for (Slot slot : followed.keySet()) {
      target = slot.isWholeUrl() ? target : slot.fill(target, "");
    }
    return counted(target, 0);
  }

  /**
   * The request that follows a page, if any does.
   *
   * @param sent how many requests there have been
   * @param links makes a whole URL of a link in that page
   */
  public Optional<Target> next(Target written, long sent, Page page, UnaryOperator<String> links) {
    if (sent >= mostRequests || endings.stream().anyMatch(ending -> ending.test(page))) {
      return Optional.empty();
    }
    if (followed.isEmpty() && ranges.isEmpty()) {
      return nextLink(page)
          .filter(unused -> followsLinks)
          .map(link -> new Target(links.apply(link), written.headers()));
    }
    Target target = written;
    for (Slot slot :
        followed.keySet().stream().sorted(Comparator.comparing(it -> !it.isWholeUrl())).toList()) {
      Optional<String> value =
          Objects.requireNonNull(followed.get(slot))
              .in(page)
              .map(PageValue.Found::text)
              .filter(it -> !it.isEmpty());
      if (value.isEmpty()) {
        return Optional.empty();
      }
      target =
          slot.isWholeUrl()
              ? new Target(links.apply(value.get()), target.headers())
              : slot.fill(target, value.get());
    }
    return counted(target, sent);
  }

  private Optional<Target> counted(Target target, long index) {
    return ranges.isEmpty()
        ? Optional.of(target)
        : ranges.get(0).at(index).map(value -> ranges.get(0).slot().fill(target, value));
  }

  private static Optional<String> nextLink(Page page) {
    return LINK.matcher(page.headers().get("Link").orElse(""))
        .results()
        .filter(link -> IS_NEXT.matcher(link.group(2)).find())
        .map(link -> link.group(1))
        .findFirst();
  }
}
