package dev.tarn.plan.dotnet;

import dev.tarn.core.error.TarnException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** How a language and region write dates and numbers: .NET's {@code CultureInfo}. */
public final class Culture {
  // These two are spelt out: the JDK's locale data is slow to load, and differs from Windows'.
  public static final Culture INVARIANT =
      new Culture("", DateSymbols.INVARIANT, NumberSymbols.INVARIANT);
  public static final Culture EN_US = new Culture("en-US", DateSymbols.EN_US, NumberSymbols.EN_US);

  private static final Map<String, Culture> LOADED = new ConcurrentHashMap<>();

  private final String name;
  final DateSymbols dates;
  final NumberSymbols numbers;

  private Culture(String name, DateSymbols dates, NumberSymbols numbers) {
    this.name = name;
    this.dates = dates;
    this.numbers = numbers;
  }

  /** A culture by a name such as {@code de-DE}; the empty name is the invariant culture. */
  public static Culture of(String name) {
    String tag = name.strip().toLowerCase(Locale.ROOT);
    return switch (tag) {
      case "" -> INVARIANT;
      case "en", "en-us" -> EN_US;
      default -> LOADED.computeIfAbsent(tag, unused -> load(name.strip()));
    };
  }

  public String name() {
    return name;
  }

  public String decimalMark() {
    return NumberFormat.of("F1", this).format(1L).substring(1, 2);
  }

  /**
   * Finds a group mark that parts no groups. .NET drops it, and so reads the German 1,5 as fifteen.
   */
  public Pattern strayGroupMark() {
    String mark = decimalMark().equals(".") ? "," : "\\.";
    String badGroupAfter = mark + "(?!\\d{3}(?!\\d)|\\d{2}" + mark + ")";
    String badFirstGroup = "^\\D*?(0?|\\d{4,})" + mark;
    return Pattern.compile(badGroupAfter + "|" + badFirstGroup);
  }

  private static Culture load(String name) {
    Locale locale = Locale.forLanguageTag(name);
    if (locale.getLanguage().isEmpty()
        || !Arrays.asList(Locale.getAvailableLocales()).contains(locale)) {
      throw TarnException.failed("'" + name + "' is not the name of a culture.")
          .withRemedy("Names look like 'en-GB' or 'de-DE'.");
    }
    return new Culture(locale.toLanguageTag(), DateSymbols.of(locale), NumberSymbols.of(locale));
  }
}
