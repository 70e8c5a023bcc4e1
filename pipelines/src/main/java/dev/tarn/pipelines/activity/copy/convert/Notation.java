package dev.tarn.pipelines.activity.copy.convert;

import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.DateTimeFormat;
import dev.tarn.plan.dotnet.TimeSpanFormat;

/** How values are spelled as text: a .NET format and a culture's name, each empty if not given. */
record Notation(String format, String cultureName) {
  static final Notation NONE = new Notation("", "");

  private static final String DEFAULT_CULTURE = "en-US";

  static String readFormat(Settings owner, String name, InterimType type) {
    String format = owner.text(name).orElse("");
    try {
      if (!format.isEmpty() && type == InterimType.TIME_SPAN) {
        TimeSpanFormat.of(format);
      } else if (!format.isEmpty()) {
        DateTimeFormat.of(format, Culture.INVARIANT);
      }
      return format;
    } catch (TarnException e) {
      throw e.at(owner.position(name));
    }
  }

  static String readCulture(Settings owner) {
    String name = owner.text("culture").orElse("");
    try {
      if (!name.isEmpty()) {
        Culture.of(name);
      }
      return name;
    } catch (TarnException e) {
      throw e.at(owner.position("culture"));
    }
  }

  /** Takes from {@code other} whatever this one does not say. */
  Notation or(Notation other) {
    return new Notation(
        format.isEmpty() ? other.format : format,
        cultureName.isEmpty() ? other.cultureName : cultureName);
  }

  Culture culture() {
    return Culture.of(cultureName.isEmpty() ? DEFAULT_CULTURE : cultureName);
  }

  String decimalMark() {
    return culture().decimalMark();
  }
}
