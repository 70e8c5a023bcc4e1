package dev.tarn.sql.type.convert;

import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Type.Scalar;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.sql.type.NativeForms;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import java.util.List;
import java.util.regex.Pattern;

/** A cast to money drops every comma, which would load a file's 1,5 as fifteen. */
public final class MoneyFields {
  private static final Pattern STRAY_COMMA = Culture.EN_US.strayGroupMark();
  private static final ScalarFunction CHECKED =
      ScalarFunction.of(
              "tsql.money field",
              List.of(Scalar.TEXT),
              Scalar.TEXT,
              values -> checked((String) values[0]))
          .withNativeForm(
              (texts, body) ->
                  NativeForms.guarded(
                      NativeForms.matches(texts.get(0), "[^,]*"), texts.get(0), body));

  private MoneyFields() {}

  /** The value to convert, which will not convert if it is text with a decimal comma for money. */
  public static Typed checked(Typed field, SqlType to) {
    return field.type().isText() && to.family() == TypeKind.Family.MONEY
        ? Typed.of(CHECKED.call(field.expr()), field.type())
        : field;
  }

  private static String checked(String text) {
    return STRAY_COMMA.matcher(text).find() ? "not money" : text;
  }
}
