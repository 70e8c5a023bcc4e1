package dev.tarn.pipelines.activity.copy.convert;

import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.DateTimeFormat;
import dev.tarn.plan.dotnet.DateTimeValue;
import dev.tarn.plan.dotnet.LooseDateTimes;
import dev.tarn.plan.dotnet.Numbers;
import dev.tarn.plan.dotnet.TimeSpanFormat;
import dev.tarn.plan.dotnet.TimeSpans;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text as each interim type, by the rules of .NET's {@code Parse} methods. */
final class TextParsing {
  // Data flows write whole doubles as 12.0, and on Azure a Copy loads those into integer columns.
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?[0-9]{1,100}(\\.0{1,100})?");
  private static final Pattern GUID =
      Pattern.compile(
          "[{(]?(\\p{XDigit}{8})(-?)(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2"
              + "(\\p{XDigit}{12})[})]?");
  private static final String SET_CULTURE = "If the file is right, set the mapping's culture.";
  private static final String SET_FORMAT = "If the file is right, set its format or culture.";

  private TextParsing() {}

  static UnaryOperator<Object> parser(ConversionStep step) {
    Function<String, Object> parser =
        switch (step.to().type().family()) {
          case BOOLEAN -> text -> toBoolean(text.strip(), step);
          case INTEGER -> text -> toInteger(text.strip(), step);
          case DECIMAL -> number(step, Numbers::parseDecimal);
          case FLOATING -> number(step, Numbers::parseDouble);
          case TEXT -> text -> text;
          case BYTES -> text -> toBytes(text, step);
          case GUID -> text -> toGuid(text.strip(), step);
          case MOMENT -> moment(step);
          case SPAN -> step.to().type() == InterimType.TIME ? timeOfDay(step) : span(step);
        };
    return value -> parser.apply((String) value);
  }

  private interface NumberReader {
    Optional<? extends Number> read(String text, Culture culture);
  }

  private static Boolean toBoolean(String text, ConversionStep step) {
    if (text.equalsIgnoreCase("true") || (step.booleanAsNumber() && text.equals("1"))) {
      return true;
    }
    if (text.equalsIgnoreCase("false") || (step.booleanAsNumber() && text.equals("0"))) {
      return false;
    }
    throw unreadable(
        step,
        "it is neither true nor false",
        step.booleanAsNumber() ? "" : "To read 1 and 0, set treatBooleanAsNumber.");
  }

  private static Object toInteger(String text, ConversionStep step) {
    if (WHOLE_NUMBER.matcher(text).matches()) {
      return NumberChanges.change(new BigDecimal(text).setScale(0), step);
    }
    if (step.booleanAsNumber()
        && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return NumberChanges.change(Boolean.valueOf(text), step);
    }
    throw unreadable(step, "it is not a whole number", "Correct it, or map the column otherwise.");
  }

  private static Function<String, Object> number(ConversionStep step, NumberReader reader) {
    Culture culture = step.notation().culture();
    Pattern strayMark = culture.strayGroupMark();
    return text -> {
      Number number =
          reader
              .read(text, culture)
              .filter(unused -> !strayMark.matcher(text).find())
              .orElseThrow(
                  () -> unreadable(step, "it is not a number in " + culture.name(), SET_CULTURE));
      return NumberChanges.change(number, step);
    };
  }

  private static byte[] toBytes(String text, ConversionStep step) {
    try {
      return Base64.getDecoder().decode(text.replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      throw unreadable(step, "it is not Base64", "");
    }
  }

  private static UUID toGuid(String text, ConversionStep step) {
    Matcher parts = GUID.matcher(text);
    if (!parts.matches()) {
      throw unreadable(step, "it is not 32 hexadecimal digits", "");
    }
    return UUID.fromString(parts.replaceFirst("$1-$3-$4-$5-$6"));
  }

  private static Function<String, Object> moment(ConversionStep step) {
    Function<String, DateTimeValue> reader = dateTimeReader(step);
    return text -> {
      DateTimeValue value = reader.apply(text);
      OffsetDateTime written = value.local().atOffset(value.offset());
      // DateTime.Parse moves a time with an offset to the machine's zone, which in Azure is UTC.
      return step.to().type() == InterimType.DATE_TIME
          ? written.withOffsetSameInstant(ZoneOffset.UTC)
          : TimeChanges.change(written, step);
    };
  }

  private static Function<String, Object> timeOfDay(ConversionStep step) {
    return dateTimeReader(step)
        .andThen(value -> Duration.between(LocalTime.MIDNIGHT, value.local().toLocalTime()));
  }

  private static Function<String, DateTimeValue> dateTimeReader(ConversionStep step) {
    Culture culture = step.notation().culture();
    if (step.notation().format().isEmpty()) {
      String reason = "it is not a date or time in " + culture.name();
      return text ->
          LooseDateTimes.parse(text, culture)
              .orElseThrow(() -> unreadable(step, reason, SET_FORMAT));
    }
    DateTimeFormat format = DateTimeFormat.of(step.notation().format(), culture);
    return text -> format.parse(text).orElseThrow(() -> unlikeFormat(step));
  }

  private static Function<String, Object> span(ConversionStep step) {
    if (step.notation().format().isEmpty()) {
      return text ->
          TimeSpans.parse(text)
              .orElseThrow(() -> unreadable(step, "it is not like 1.02:30:00", SET_FORMAT));
    }
    TimeSpanFormat format = TimeSpanFormat.of(step.notation().format());
    return text -> format.parse(text).orElseThrow(() -> unlikeFormat(step));
  }

  private static Unconvertible unlikeFormat(ConversionStep step) {
    return unreadable(
        step, "it does not match the format '" + step.notation().format() + "'", SET_FORMAT);
  }

  private static Unconvertible unreadable(ConversionStep step, String reason, String remedy) {
    return new Unconvertible(step.to().type(), reason, remedy);
  }
}
